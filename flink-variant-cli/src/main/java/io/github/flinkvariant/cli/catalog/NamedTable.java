package io.github.flinkvariant.cli.catalog;

import io.github.flinkvariant.cli.console.CommandException;
import io.github.flinkvariant.internal.encoding.Excerpts;
import io.github.flinkvariant.internal.iceberg.catalog.VariantIcebergCatalog;
import io.github.flinkvariant.internal.iceberg.schema.FlinkTypes;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.exceptions.DatabaseAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;

/** A table's place in an open catalog. */
public record NamedTable(VariantIcebergCatalog catalog, ObjectPath path) implements AutoCloseable {
    public boolean exists() {
        return catalog.tableExists(path);
    }

    public Table load() {
        if (!exists()) {
            throw new CommandException(
                    "The catalog has no table " + Excerpts.quote(path.getFullName()) + ".");
        }
        return catalog.loadTable(path);
    }

    public TableLoader loader() {
        return catalog.tableLoader(path);
    }

    /** Creates the table and its database, unless they exist. */
    public void create(RowType columns, List<String> partitionKeys)
            throws DatabaseAlreadyExistException,
                    DatabaseNotExistException,
                    TableAlreadyExistException {
        ResolvedSchema schema = FlinkTypes.resolved(columns);
        CatalogTable table =
                CatalogTable.newBuilder()
                        .schema(Schema.newBuilder().fromResolvedSchema(schema).build())
                        .partitionKeys(partitionKeys)
                        .build();
        catalog.createDatabase(
                path.getDatabaseName(), new CatalogDatabaseImpl(Map.of(), null), true);
        catalog.createTable(path, new ResolvedCatalogTable(table, schema), true);
    }

    @Override
    public void close() {
        catalog.close();
    }
}
