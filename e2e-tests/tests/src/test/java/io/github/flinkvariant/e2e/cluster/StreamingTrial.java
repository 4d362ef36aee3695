package io.github.flinkvariant.e2e.cluster;

import io.github.flinkvariant.e2e.harness.S3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Takes a streaming job, whose state is on S3, through kills and a change of parallelism. */
record StreamingTrial(Cluster cluster) {
    static final int KILLS = Integer.getInteger("cluster.kills", 2);

    private static final int CHECKPOINT_MILLIS = 1_000;
    private static final String BUCKET = "s3://" + S3.BUCKET;

    static Map<String, String> settings(int parallelism) {
        return Map.of(
                "parallelism.default",
                Integer.toString(parallelism),
                "table.local-time-zone",
                "UTC",
                "execution.checkpointing.interval",
                CHECKPOINT_MILLIS + "ms",
                "execution.checkpointing.dir",
                BUCKET + "/checkpoints",
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.attempts",
                "50");
    }

    /** Starts a job on all slots, and waits until it takes checkpoints. */
    Job start(List<String> statements) throws Exception {
        return run(settings(Cluster.SLOTS), statements);
    }

    /** The job fills all slots, so each kill hits it, at some point of a checkpoint's cycle. */
    void killTaskManagers(Job job) throws Exception {
        Random random = new Random(1);
        for (int kill = 0; kill < KILLS; kill++) {
            int restores = job.restores();
            Thread.sleep(random.nextInt(CHECKPOINT_MILLIS));
            cluster.replaceTaskManager();
            job.awaitRestoreAfter(restores);
            job.awaitCheckpoints(1);
        }
    }

    /** Stops a job, and starts another from its savepoint, on one slot. */
    Job resume(Job job, List<String> statements) throws Exception {
        Map<String, String> settings = new HashMap<>(settings(1));
        settings.put("execution.state-recovery.path", stop(job));
        return run(settings, statements);
    }

    /** Returns the savepoint's path. */
    String stop(Job job) throws Exception {
        return job.stopWithSavepoint(BUCKET + "/savepoints");
    }

    private Job run(Map<String, String> settings, List<String> statements) throws Exception {
        Job job = cluster.submit(settings, statements);
        job.awaitCheckpoints(2);
        return job;
    }
}
