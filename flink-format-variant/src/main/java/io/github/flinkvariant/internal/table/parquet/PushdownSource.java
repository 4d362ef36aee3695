package io.github.flinkvariant.internal.table.parquet;

import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;

/**
 * A table source, other than the filesystem connector's, that obeys {@link PushdownOptions}. The
 * planner creates it anew with those options added to the table's. It also calls the source's
 * public method {@code applyExpressions}, with the map of an {@code ExpressionCode}.
 */
public interface PushdownSource {
    /**
     * A source as this interface, if it implements it. After {@code ADD JAR}, a catalog and the
     * planner step have different class loaders, each with its own copy of the interface.
     */
    static Optional<PushdownSource> of(DynamicTableSource source) {
        Class<PushdownSource> type = PushdownSource.class;
        return Stream.of(source.getClass().getInterfaces())
                .filter(declared -> declared.getName().equals(type.getName()))
                .findAny()
                .map(
                        declared ->
                                type.cast(
                                        Proxy.newProxyInstance(
                                                type.getClassLoader(),
                                                new Class<?>[] {type},
                                                (proxy, method, arguments) ->
                                                        declared.getMethod(
                                                                        method.getName(),
                                                                        method.getParameterTypes())
                                                                .invoke(source, arguments))));
    }

    /** What created this source. A table of a catalog may have no option that names it. */
    DynamicTableSourceFactory factory();

    /** False for a scan that our reader does not serve, such as one of a metadata table. */
    boolean readsDataFiles();

    /**
     * Whether the files alone give a column's values, so that their reader may judge it. A column
     * that takes its value from elsewhere when a file lacks it is not stored.
     */
    boolean isStored(String column);

    /** The options that make it read the rows of an earlier time. Empty if it keeps no history. */
    default Map<String, String> optionsAt(long epochMillis) {
        return Map.of();
    }
}
