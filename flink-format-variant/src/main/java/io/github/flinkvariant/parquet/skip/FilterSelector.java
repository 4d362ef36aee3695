package io.github.flinkvariant.parquet.skip;

import io.github.flinkvariant.parquet.read.ParquetFile;
import io.github.flinkvariant.parquet.read.RowGroup;
import io.github.flinkvariant.parquet.read.RowSelector;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.EnumSet;

/**
 * Selects the rows that a filter can match, trying each kind of {@link Evidence} on the rows that
 * the cheaper kinds have left.
 *
 * @param zone the time zone in which the query converts values
 */
public record FilterSelector(RowFilter filter, ZoneId zone) implements RowSelector {
    @Override
    public BitSet select(ParquetFile file, RowGroup group) {
        return select(file, group, Evidence.VALUES);
    }

    BitSet select(ParquetFile file, RowGroup group, Evidence last) {
        Probe probe = new FilterBinder(file, group, zone).bind(filter);
        BitSet rows = group.allRows();
        for (Evidence evidence : EnumSet.range(Evidence.STATISTICS, last)) {
            probe.narrow(evidence, rows);
        }
        return rows;
    }
}
