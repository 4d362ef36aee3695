package io.github.flinkvariant.internal.iceberg.io;

import java.io.IOException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.TableLoader;
import org.apache.iceberg.util.SerializableFunction;

/** Changes how a table behaves for Iceberg's operators, which load it by themselves. */
public record AdaptedLoader(TableLoader loader, SerializableFunction<BaseTable, Table> adapt)
        implements TableLoader {
    @Override
    public Table loadTable() {
        return adapt.apply((BaseTable) loader.loadTable());
    }

    @Override
    public void open() {
        loader.open();
    }

    @Override
    public boolean isOpen() {
        return loader.isOpen();
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    @Override
    public TableLoader clone() {
        return new AdaptedLoader(loader.clone(), adapt);
    }
}
