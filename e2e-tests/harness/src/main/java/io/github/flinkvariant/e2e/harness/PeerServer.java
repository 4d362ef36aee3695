package io.github.flinkvariant.e2e.harness;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.StringJoiner;

/**
 * A peer's main class. It answers calls from standard input until that closes. A peer offers an
 * interface by naming its implementation under META-INF/services.
 */
public final class PeerServer {
    private final Map<Class<?>, Object> services = new HashMap<>();

    private PeerServer() {
        Jit jit = ManagementFactory.getCompilationMXBean()::getTotalCompilationTime;
        services.put(Jit.class, jit);
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ObjectOutputStream replies =
                new ObjectOutputStream(
                        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        replies.flush();
        System.setOut(System.err);
        // An engine that is busy or stuck must not outlive its caller.
        ProcessHandle.current().parent().ifPresent(PeerServer::exitWith);
        PeerServer server = new PeerServer();
        try (ObjectInputStream calls = new ObjectInputStream(System.in)) {
            while (true) {
                replies.writeObject(server.answer((Call) calls.readObject()));
                replies.reset();
                replies.flush();
            }
        } catch (EOFException closed) {
            System.exit(0);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The action ends the process.
    private static void exitWith(ProcessHandle parent) {
        parent.onExit().thenRun(() -> System.exit(1));
    }

    private Call.Outcome answer(Call call) {
        try {
            Object service = services.computeIfAbsent(call.service(), PeerServer::load);
            Method method = call.service().getMethod(call.method(), call.types());
            return new Call.Outcome(method.invoke(service, call.arguments()), null);
        } catch (Throwable failure) {
            failure.printStackTrace();
            StringJoiner causes = new StringJoiner("\n");
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (!(cause instanceof InvocationTargetException)) {
                    causes.add(cause.toString());
                }
            }
            return new Call.Outcome(null, causes.toString());
        }
    }

    private static Object load(Class<?> service) {
        return ServiceLoader.load(service)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("This peer has no " + service));
    }
}
