package io.github.flinkvariant.e2e.engines;

import io.github.flinkvariant.e2e.harness.Ingest;
import io.github.flinkvariant.e2e.harness.Peer;
import java.nio.file.Path;

/** An engine without SQL. */
record Library(String name, String peer) implements Engine {
    @Override
    public void ingest(Peer process, Path json, Path directory) throws Exception {
        process.service(Ingest.class).ingest(json.toString(), directory.toString());
    }
}
