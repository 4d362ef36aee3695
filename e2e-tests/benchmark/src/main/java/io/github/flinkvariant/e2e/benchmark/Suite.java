package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.report.Table;
import java.util.List;

/** The parts of the benchmark that can be run alone. */
enum Suite {
    SIZE,
    INGEST,
    QUERIES,
    HELD_OUT,
    PEERS,
    JSON,
    KAFKA,
    ICEBERG,
    COMPACTION,
    COLUMNS,
    FORMATS;

    /** Kafka takes minutes and the last two make their own data, so they run once. */
    void run(Session session, List<Dataset> datasets, QuerySuite.Options queries) throws Exception {
        boolean once = this == KAFKA || this == COLUMNS || this == FORMATS;
        for (Dataset dataset : once ? datasets.subList(0, 1) : datasets) {
            switch (this) {
                case SIZE -> new SizeSuite(session, dataset).run();
                case INGEST -> new IngestSuite(session, dataset).run();
                case QUERIES ->
                        new QuerySuite(session, dataset, queries).run(Table.QUERIES, "analytic");
                case HELD_OUT ->
                        new QuerySuite(session, dataset, queries).run(Table.HELD_OUT, "held-out");
                case PEERS -> new PeerSuite(session, dataset).run();
                case JSON -> new JsonSuite(session, dataset).run();
                case KAFKA -> new KafkaSuite(session, dataset).run();
                case ICEBERG -> new IcebergSuite(session, dataset).run();
                case COMPACTION -> new CompactionSuite(session, dataset).run();
                case COLUMNS -> new ColumnSuite(session, dataset.fullBytes()).run();
                case FORMATS -> new FormatSuite(session, dataset.fullBytes()).run();
            }
        }
    }
}
