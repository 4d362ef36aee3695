package io.github.flinkvariant.internal.path;

import io.github.flinkvariant.encoding.VariantValue;
import java.util.List;
import java.util.stream.Stream;

/** What a filter asks of each child. */
public sealed interface Condition {
    boolean holds(VariantValue current, PathSearch search);

    /** Holds if any part does. */
    record Or(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(VariantValue current, PathSearch search) {
            for (Condition part : parts) {
                if (part.holds(current, search)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Holds if every part does. */
    record And(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(VariantValue current, PathSearch search) {
            for (Condition part : parts) {
                if (!part.holds(current, search)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Holds if another does not. */
    record Not(Condition negated) implements Condition {
        @Override
        public boolean holds(VariantValue current, PathSearch search) {
            return !negated.holds(current, search);
        }
    }

    /** A condition that looks at values. */
    sealed interface Test extends Condition {
        List<Term.Query> queries();

        /** Whether it has no {@code @}, and so holds for all children or for none. */
        boolean isConstant();

        boolean evaluate(VariantValue current, PathSearch search);

        @Override
        default boolean holds(VariantValue current, PathSearch search) {
            return isConstant() ? search.resultOf(this) : evaluate(current, search);
        }
    }

    /** Holds if a path has a match. */
    record Exists(Term.Query query) implements Test {
        @Override
        public List<Term.Query> queries() {
            return List.of(query);
        }

        @Override
        public boolean isConstant() {
            return query.fromRoot();
        }

        @Override
        public boolean evaluate(VariantValue current, PathSearch search) {
            return search.hasMatch(query.path(), current);
        }
    }

    /** Compares two values, either of which may be missing. */
    record Compare(Term left, Comparison comparison, Term right) implements Test {
        @Override
        public List<Term.Query> queries() {
            return Stream.of(left, right)
                    .filter(Term.Query.class::isInstance)
                    .map(Term.Query.class::cast)
                    .toList();
        }

        @Override
        public boolean isConstant() {
            return !isRelative(left) && !isRelative(right);
        }

        @Override
        public boolean evaluate(VariantValue current, PathSearch search) {
            return comparison.holds(left.valueAt(current, search), right.valueAt(current, search));
        }

        private static boolean isRelative(Term term) {
            return term instanceof Term.Query query && !query.fromRoot();
        }
    }
}
