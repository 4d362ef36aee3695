package io.github.flinkvariant.e2e.report;

/** A place in a table. The detail tells apart the rows of one data set, and may be empty. */
public record Cell(Table table, String dataset, String detail, String engine) {
    public Cell(Table table, String dataset, String engine) {
        this(table, dataset, "", engine);
    }

    String row() {
        return detail.isEmpty() ? dataset : dataset + ", " + detail;
    }
}
