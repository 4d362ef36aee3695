package io.github.flinkvariant.e2e.benchmark;

import java.util.List;

/** The parts of the benchmark that can be run alone. */
enum Suite {
    INGEST,
    QUERIES,
    COMPACTION,
    SMALL_FILES,
    MESSAGES,
    FUNCTIONS,
    COLUMNS,
    INTERFACES,
    SCALING;

    /** What does not depend on the records' shape is measured with the first data set only. */
    void run(Session session, List<Dataset> datasets) throws Exception {
        for (Dataset dataset : datasets) {
            boolean first = dataset.equals(datasets.get(0));
            if (!first && (this == COLUMNS || this == INTERFACES || this == SCALING)) {
                return;
            }
            switch (this) {
                case INGEST -> new IngestSuite(session, dataset).run();
                case QUERIES -> new QuerySuite(session, dataset).run();
                case COMPACTION -> new FileSuites(session, dataset).compaction();
                case SMALL_FILES -> new FileSuites(session, dataset).smallFiles();
                case MESSAGES -> new MessageSuite(session, dataset).run(first);
                case FUNCTIONS -> new FunctionSuite(session, dataset).run(first);
                case COLUMNS -> new ColumnSuite(session, dataset.fullBytes()).run();
                case INTERFACES -> {
                    new InterfaceSuite(session, dataset).run();
                    new CommandSuite(session, dataset).run();
                }
                case SCALING -> new ScalingSuite(session, dataset).run();
            }
        }
    }
}
