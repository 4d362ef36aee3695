package io.github.flinkvariant.compaction;

import io.github.flinkvariant.compaction.Workspace.Area;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Knows which inputs the serving directory holds, and commits more of them exactly once.
 *
 * <p>A commit starts from a complete staged file, and has four steps:
 *
 * <ol>
 *   <li>Write the intent: these inputs are in that file.
 *   <li>Check that no newer run has started. A run reads the intents only after it has removed the
 *       earlier run's marker, so every later run will see an intent that passed this check.
 *   <li>Rename the staged file to the output. From now on readers see its rows.
 *   <li>Rename the intent to a record of a done merge.
 * </ol>
 *
 * <p>A new run cannot tell a dead run from a slow one, so it finishes the intents that it finds and
 * does not undo them: if both go on, they make the same file visible. It does so by the same four
 * steps under its own name. Two intents can then share an input only if the earlier run's never
 * passed step 2, and the later run's wins.
 */
final class Ledger {
    private final Path from;
    private final Path to;
    private final Workspace workspace;
    private final Run run;
    private final Map<String, Merge> done = new LinkedHashMap<>();
    private final Map<String, DataFile> handledInputs = new HashMap<>();

    private Ledger(Path from, Path to) throws IOException {
        this.from = from;
        this.to = to;
        this.workspace = new Workspace(to);
        this.run = Run.takeOver(workspace, from);
    }

    /** Takes the serving directory over, and settles what earlier runs left unfinished. */
    static Ledger open(Path from, Path to) throws IOException {
        Ledger ledger = new Ledger(from, to);
        try {
            ledger.recover();
        } catch (IOException e) {
            ledger.checkStillNewest();
            throw e;
        }
        return ledger;
    }

    String runName() {
        return run.name();
    }

    void checkStillNewest() throws IOException {
        run.checkStillNewest();
    }

    /** The input of this name as it was when it was compacted, or null if it has not been. */
    @Nullable DataFile handled(String name) {
        return handledInputs.get(name);
    }

    List<Merge> merges() {
        return new ArrayList<>(done.values());
    }

    void commit(Merge merge) throws IOException {
        String intent = run.name() + "." + merge.id();
        try {
            workspace.write(Area.INTENTS, intent, merge.toJson());
            run.checkStillNewest();
            workspace.move(workspace.path(Area.STAGED, merge.id()), output(merge));
            workspace.move(
                    workspace.path(Area.INTENTS, intent), workspace.path(Area.DONE, merge.id()));
        } catch (IOException e) {
            // Where a newer run has moved our files away, that is the cause to report.
            run.checkStillNewest();
            throw e;
        }
        remember(merge);
    }

    boolean outputExists(Merge merge) throws IOException {
        return to.getFileSystem().exists(output(merge));
    }

    /** Drops the record of a merge whose inputs no longer exist. */
    void forget(Merge merge) throws IOException {
        workspace.delete(Area.DONE, merge.id());
        done.remove(merge.id());
        merge.inputs().forEach(input -> handledInputs.remove(input.name()));
    }

    private void recover() throws IOException {
        // In this order, because an earlier run may be moving a record from the one to the other.
        NavigableMap<String, Merge> intents = read(Area.INTENTS);
        read(Area.DONE).values().forEach(this::remember);
        run.checkStillNewest();

        for (Map.Entry<String, Merge> intent : intents.descendingMap().entrySet()) {
            if (mustFinish(intent.getValue())) {
                commit(intent.getValue());
            }
            workspace.delete(Area.INTENTS, intent.getKey());
        }
        for (String staged : workspace.list(Area.STAGED)) {
            if (run.isAfter(staged)) {
                workspace.delete(Area.STAGED, staged);
            }
        }
    }

    private boolean mustFinish(Merge merge) throws IOException {
        if (merge.inputs().stream().anyMatch(input -> handledInputs.containsKey(input.name()))) {
            return false;
        }
        if (!inputsExist(merge)) {
            // A very slow run may have written this intent after a newer one had compacted the same
            // inputs, deleted them and forgotten them.
            workspace.delete(Area.STAGED, merge.id());
        }
        return workspace.exists(Area.STAGED, merge.id()) || outputExists(merge);
    }

    private boolean inputsExist(Merge merge) throws IOException {
        for (DataFile input : merge.inputs()) {
            if (!from.getFileSystem().exists(input.in(from))) {
                return false;
            }
        }
        return true;
    }

    private NavigableMap<String, Merge> read(Area area) throws IOException {
        NavigableMap<String, Merge> merges = new TreeMap<>();
        for (String name : workspace.list(area)) {
            byte[] json = workspace.read(area, name);
            try {
                if (json != null) {
                    merges.put(name, Merge.fromJson(json));
                }
            } catch (RuntimeException e) {
                throw new CompactionException(
                        "The record %s is damaged (%s). Going on without it could repeat rows."
                                .formatted(workspace.path(area, name), e.getMessage()));
            }
        }
        return merges;
    }

    private void remember(Merge merge) {
        done.put(merge.id(), merge);
        merge.inputs().forEach(input -> handledInputs.put(input.name(), input));
    }

    private Path output(Merge merge) {
        return DataFiles.resolve(to, merge.output());
    }
}
