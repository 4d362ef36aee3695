package io.github.flinkvariant.e2e.benchmark;

import io.github.flinkvariant.e2e.harness.Jit;
import io.github.flinkvariant.e2e.harness.Kafka;
import io.github.flinkvariant.e2e.harness.Peer;
import io.github.flinkvariant.e2e.harness.TopicFeed;
import io.github.flinkvariant.e2e.report.Cell;
import io.github.flinkvariant.e2e.report.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Kafka to files. The engines follow one topic side by side, which gets the full size in each
 * checkpoint interval. A run is one interval, and the broker's process is not counted.
 */
record KafkaSuite(Session session, Dataset dataset) {
    private static final int PARTITIONS = 4;
    private static final int RUNS = 3;
    private static final int LEAST_WARM_UP_INTERVALS = 3;
    private static final int MOST_WARM_UP_INTERVALS = 9;
    private static final long INTERVAL_MILLIS = TopicJob.INTERVAL_SECONDS * 1000L;

    /** With this share of the cores or less in use, no engine is working off a backlog. */
    private static final double SETTLED_SHARE = 0.65;

    void run() throws Exception {
        try (Peer broker = Peer.start(Kafka.PEER, Peer.TEST_OPTIONS)) {
            String servers = broker.service(Kafka.class).bootstrapServers();
            TopicFeed feed = broker.service(TopicFeed.class);
            feed.createTopic(servers, TopicJob.TOPIC, PARTITIONS);
            Map<TopicJob, Path> outputs = start(servers);
            double bytesPerSecond = (double) dataset.fullBytes() / TopicJob.INTERVAL_SECONDS;
            feed.start(servers, TopicJob.TOPIC, dataset.unrepeated().toString(), bytesPerSecond);

            warmUp(outputs.keySet());
            List<Map<TopicJob, Cost>> runs = new ArrayList<>();
            while (runs.size() < RUNS) {
                runs.add(interval(outputs.keySet()));
            }

            // An engine that kept up has stored every message by its next checkpoint.
            long sent = feed.stop();
            Thread.sleep(INTERVAL_MILLIS * 3 / 2);
            for (Map.Entry<TopicJob, Path> output : outputs.entrySet()) {
                TopicJob job = output.getKey();
                Cost cost = Cost.median(runs.stream().map(run -> run.get(job)).toList());
                session.measure(
                        cell(job),
                        job.peer,
                        peer -> {
                            session.outputs.checkRows(output.getValue(), sent);
                            return Session.rate(cell(job), cost, input());
                        });
                session.end(job.peer);
            }
        }
    }

    /** Returns the directories of the jobs that have started. */
    private Map<TopicJob, Path> start(String servers) throws Exception {
        Map<TopicJob, Path> outputs = new EnumMap<>(TopicJob.class);
        for (TopicJob job : TopicJob.values()) {
            // Code that earlier suites have warmed would favour one engine.
            session.end(job.peer);
            Path directory = Files.createDirectories(session.outputs.scratch());
            session.attempt(
                    cell(job),
                    job.peer,
                    peer -> {
                        job.start(peer, servers, directory);
                        outputs.put(job, directory);
                    });
        }
        return outputs;
    }

    private void warmUp(Set<TopicJob> jobs) throws InterruptedException {
        double available = Runtime.getRuntime().availableProcessors() * TopicJob.INTERVAL_SECONDS;
        for (int done = 1; done <= MOST_WARM_UP_INTERVALS; done++) {
            Map<TopicJob, Double> compiled = new EnumMap<>(TopicJob.class);
            jobs.forEach(job -> compiled.put(job, compilingSeconds(job)));
            double used = 0;
            boolean warm = done >= LEAST_WARM_UP_INTERVALS;
            for (Map.Entry<TopicJob, Cost> cost : interval(jobs).entrySet()) {
                double compiling =
                        compilingSeconds(cost.getKey())
                                - Objects.requireNonNull(compiled.get(cost.getKey()));
                used += cost.getValue().cpuSeconds();
                warm &= compiling <= Stopwatch.WARM_COMPILING_SHARE * cost.getValue().cpuSeconds();
            }
            if (warm && used <= SETTLED_SHARE * available) {
                return;
            }
        }
    }

    private double compilingSeconds(TopicJob job) {
        return session.peer(job.peer).service(Jit.class).millis() / 1e3;
    }

    private Map<TopicJob, Cost> interval(Set<TopicJob> jobs) throws InterruptedException {
        Map<TopicJob, Duration> before = new EnumMap<>(TopicJob.class);
        jobs.forEach(job -> before.put(job, session.peer(job.peer).cpuTime()));
        Thread.sleep(INTERVAL_MILLIS);
        Map<TopicJob, Cost> costs = new EnumMap<>(TopicJob.class);
        before.forEach(
                (job, start) -> {
                    double seconds = session.peer(job.peer).cpuTime().minus(start).toMillis() / 1e3;
                    System.err.printf("  %s: %.2f CPU s%n", job.engine, seconds);
                    costs.put(
                            job,
                            new Cost(
                                    dataset.fullBytes() / 1e6, seconds, TopicJob.INTERVAL_SECONDS));
                });
        return costs;
    }

    private Cell cell(TopicJob job) {
        return new Cell(Table.KAFKA, dataset.label(), job.engine);
    }

    private String input() {
        return "%s every %d s, in %d partitions"
                .formatted(
                        Outputs.inWords(dataset.fullBytes() / 1e6),
                        TopicJob.INTERVAL_SECONDS,
                        PARTITIONS);
    }
}
