package io.github.flinkvariant.cli.embedded;

import java.util.ServiceLoader;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;

/** Takes Flink's RPC system from the class path, where its classes can be shared between runs. */
public final class ClassPathRpcLoader implements RpcSystemLoader {
    /** Ahead of Flink's own loader. */
    @Override
    public int getLoadPriority() {
        return -1;
    }

    @Override
    public RpcSystem loadRpcSystem(Configuration configuration) {
        return ServiceLoader.load(RpcSystem.class).findFirst().orElseThrow();
    }
}
