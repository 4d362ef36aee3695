package io.github.flinkvariant.internal.iceberg.catalog;

import io.github.flinkvariant.internal.iceberg.procedure.Procedures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.ProcedureNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.procedures.Procedure;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.flink.FlinkCatalog;
import org.apache.iceberg.flink.FlinkCatalogFactory;
import org.apache.iceberg.flink.TableLoader;

/** Iceberg's catalog for Flink, with our defaults for new tables, and our sources and sinks. */
public final class VariantIcebergCatalog extends FlinkCatalog {
    private final CatalogSpec spec;
    private final Namespace base;
    private final ReadableConfig session;

    private VariantIcebergCatalog(
            String name,
            String defaultDatabase,
            Namespace base,
            CatalogSpec spec,
            ReadableConfig session) {
        // A cached table would hide what other engines commit.
        super(name, defaultDatabase, base, spec, false, -1);
        this.spec = spec;
        this.base = base;
        this.session = session;
    }

    /** From the options of {@code CREATE CATALOG}, outside a SQL session. */
    public static Catalog of(String name, Map<String, String> options) {
        return of(name, options, new Configuration());
    }

    static Catalog of(String name, Map<String, String> options, ReadableConfig session) {
        String base = options.get(FlinkCatalogFactory.BASE_NAMESPACE);
        return new VariantIcebergCatalog(
                name,
                options.getOrDefault(
                        FlinkCatalogFactory.DEFAULT_DATABASE,
                        FlinkCatalogFactory.DEFAULT_DATABASE_NAME),
                base == null ? Namespace.empty() : Namespace.of(base.split("\\.", -1)),
                CatalogSpec.of(name, options),
                session);
    }

    public Table loadTable(ObjectPath path) {
        return catalog().loadTable(identifier(path));
    }

    /** What loads the table in a job's processes. */
    public TableLoader tableLoader(ObjectPath path) {
        return spec.tableLoader(identifier(path));
    }

    @Override
    public Optional<Factory> getFactory() {
        return Optional.of(new TableFactory(this));
    }

    @Override
    public List<String> listProcedures(String database) throws DatabaseNotExistException {
        if (database.equals(Procedures.DATABASE)) {
            return Procedures.NAMES;
        }
        if (!databaseExists(database)) {
            throw new DatabaseNotExistException(getName(), database);
        }
        return List.of();
    }

    @Override
    public Procedure getProcedure(ObjectPath path) throws ProcedureNotExistException {
        return new Procedures(getName(), this::tableLoader, session).get(path);
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
        try {
            return TableDefinitions.describe(loadTable(path));
        } catch (NoSuchTableException e) {
            // It may be a view.
            return super.getTable(path);
        }
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path, long timestamp)
            throws TableNotExistException {
        CatalogBaseTable current = getTable(path);
        return current instanceof CatalogTable table
                ? TableDefinitions.asOf(table, timestamp)
                : current;
    }

    @Override
    public void createTable(ObjectPath path, CatalogBaseTable table, boolean ignoreIfExists)
            throws DatabaseNotExistException, TableAlreadyExistException {
        if (!(table instanceof ResolvedCatalogTable definition)) {
            super.createTable(path, table, ignoreIfExists);
            return;
        }
        try {
            TableDefinitions.create(catalog(), identifier(path), definition);
        } catch (NoSuchNamespaceException e) {
            throw new DatabaseNotExistException(getName(), path.getDatabaseName(), e);
        } catch (AlreadyExistsException e) {
            if (!ignoreIfExists) {
                throw new TableAlreadyExistException(getName(), path, e);
            }
        }
    }

    @Override
    public void alterTable(
            ObjectPath path,
            CatalogBaseTable table,
            List<TableChange> changes,
            boolean ignoreIfNotExists)
            throws TableNotExistException {
        if (!(table instanceof ResolvedCatalogTable definition) || !tableExists(path)) {
            super.alterTable(path, table, changes, ignoreIfNotExists);
            return;
        }
        Alteration alteration = new Alteration(loadTable(path), definition, changes);
        if (!alteration.others().isEmpty()) {
            super.alterTable(path, table, alteration.others(), ignoreIfNotExists);
        }
        alteration.repartition();
    }

    /** {@code events$snapshots} is a metadata table of {@code events}. */
    private TableIdentifier identifier(ObjectPath path) {
        List<String> names = new ArrayList<>(List.of(base.levels()));
        names.add(path.getDatabaseName());
        String name = path.getObjectName();
        int dollar = name.lastIndexOf('$');
        if (dollar > 0 && MetadataTableType.from(name.substring(dollar + 1)) != null) {
            names.add(name.substring(0, dollar));
        }
        names.add(names.size() > base.length() + 1 ? name.substring(dollar + 1) : name);
        return TableIdentifier.of(names.toArray(String[]::new));
    }
}
