package io.github.flinkvariant.cli.embedded;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/**
 * The numbers of the running job, by name: its metrics, and counts from code that has no metric
 * group. They are static because Flink creates the reporter, and a process runs one job at a time.
 */
public final class JobCounts implements MetricReporterFactory, MetricReporter {
    private static final Map<Key, LongSupplier> METRICS = new ConcurrentHashMap<>();
    private static final Map<String, LongAdder> COUNTS = new ConcurrentHashMap<>();

    /** A restarted subtask's metric replaces the one before it. */
    private record Key(String name, List<String> scope) {}

    /** Forgets any earlier job, and has the next one report here. */
    public static void attachTo(Configuration configuration) {
        METRICS.clear();
        COUNTS.clear();
        configuration.setString("metrics.reporter.cli.factory.class", JobCounts.class.getName());
    }

    public static void add(String name, long amount) {
        COUNTS.computeIfAbsent(name, unseen -> new LongAdder()).add(amount);
    }

    /** The sum over all subtasks. It stays readable after the job has ended. */
    public static long get(String name) {
        return COUNTS.getOrDefault(name, new LongAdder()).sum()
                + METRICS.entrySet().stream()
                        .filter(metric -> metric.getKey().name().equals(name))
                        .mapToLong(metric -> metric.getValue().getAsLong())
                        .sum();
    }

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        Key key = new Key(name, List.of(group.getScopeComponents()));
        if (metric instanceof Counter counter) {
            METRICS.put(key, counter::getCount);
        } else if (metric instanceof Gauge<?> gauge) {
            METRICS.put(key, () -> ((Number) gauge.getValue()).longValue());
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
