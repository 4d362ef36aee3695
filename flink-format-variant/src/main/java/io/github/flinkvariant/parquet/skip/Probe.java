package io.github.flinkvariant.parquet.skip;

import java.util.BitSet;
import java.util.List;

/** A filter, bound to the columns of one row group. */
interface Probe {
    Probe EVERY_ROW = (evidence, rows) -> {};
    Probe NO_ROW = (evidence, rows) -> rows.clear();

    /** Clears those of the rows that this evidence, or any earlier, proves not to match. */
    void narrow(Evidence evidence, BitSet rows);

    static Probe all(List<Probe> parts) {
        return (evidence, rows) -> {
            for (Probe part : parts) {
                part.narrow(evidence, rows);
            }
        };
    }

    static Probe any(List<Probe> parts) {
        return (evidence, rows) -> {
            BitSet unclaimed = (BitSet) rows.clone();
            for (Probe part : parts) {
                BitSet claimed = (BitSet) unclaimed.clone();
                part.narrow(evidence, claimed);
                unclaimed.andNot(claimed);
            }
            rows.andNot(unclaimed);
        };
    }
}
