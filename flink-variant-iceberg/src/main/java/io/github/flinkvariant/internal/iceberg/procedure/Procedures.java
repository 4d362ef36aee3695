package io.github.flinkvariant.internal.iceberg.procedure;

import io.github.flinkvariant.internal.encoding.Excerpts;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.ProcedureNotExistException;
import org.apache.flink.table.procedures.Procedure;
import org.apache.iceberg.flink.TableLoader;
import org.jspecify.annotations.Nullable;

/**
 * The procedures of one catalog. {@code tables} finds a table of it, and {@code session} has the
 * settings under which it was created.
 */
public record Procedures(
        String catalog, Function<ObjectPath, TableLoader> tables, ReadableConfig session) {
    public static final String DATABASE = "sys";
    public static final List<String> NAMES = List.of("compact", "expire");

    public Procedure get(ObjectPath path) throws ProcedureNotExistException {
        return switch (path.getFullName().toLowerCase(Locale.ROOT)) {
            case DATABASE + ".compact" -> new CompactProcedure(this);
            case DATABASE + ".expire" -> new ExpireProcedure(this);
            default -> throw new ProcedureNotExistException(catalog, path);
        };
    }

    /** An open loader of a table such as {@code db.events}, which the caller must close. */
    TableLoader open(@Nullable String name) {
        int dot = name == null ? -1 : name.indexOf('.');
        if (name == null || dot <= 0 || dot == name.length() - 1) {
            throw new ValidationException(
                    Excerpts.quote(String.valueOf(name))
                            + " is not a table's name. Write DATABASE.TABLE, as in 'db.events'.");
        }
        TableLoader loader =
                tables.apply(new ObjectPath(name.substring(0, dot), name.substring(dot + 1)));
        loader.open();
        return loader;
    }
}
