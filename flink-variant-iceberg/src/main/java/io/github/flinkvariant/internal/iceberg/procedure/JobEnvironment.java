package io.github.flinkvariant.internal.iceberg.procedure;

import java.net.URL;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.procedure.ProcedureContext;
import org.apache.flink.util.FlinkUserCodeClassLoader;

/** Makes a procedure's job run as one of the session's statements would. */
final class JobEnvironment {
    private JobEnvironment() {}

    static StreamExecutionEnvironment of(ProcedureContext context, ReadableConfig session) {
        StreamExecutionEnvironment environment = context.getExecutionEnvironment();
        Configuration lost = new Configuration();
        // In a plain Java program, Flink gives a procedure a local cluster, whatever the target is.
        if (environment instanceof LocalStreamEnvironment) {
            session.getOptional(DeploymentOptions.TARGET)
                    .ifPresent(target -> lost.set(DeploymentOptions.TARGET, target));
        }
        // Nor does it ship the jars of ADD JAR.
        if (JobEnvironment.class.getClassLoader() instanceof FlinkUserCodeClassLoader added) {
            Set<String> jars =
                    new LinkedHashSet<>(
                            environment
                                    .getConfiguration()
                                    .getOptional(PipelineOptions.JARS)
                                    .orElse(List.of()));
            Stream.of(added.getURLs())
                    .map(URL::toString)
                    .filter(url -> url.startsWith("file:") && !url.endsWith("/"))
                    .forEach(jars::add);
            lost.set(PipelineOptions.JARS, List.copyOf(jars));
        }
        environment.configure(lost);
        return environment;
    }
}
