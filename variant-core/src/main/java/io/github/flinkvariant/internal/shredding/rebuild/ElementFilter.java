package io.github.flinkvariant.internal.shredding.rebuild;

import io.github.flinkvariant.encoding.VariantValue;
import io.github.flinkvariant.internal.column.LeafColumns;
import io.github.flinkvariant.internal.path.Comparison;
import io.github.flinkvariant.internal.path.Condition;
import io.github.flinkvariant.internal.path.Term;
import io.github.flinkvariant.internal.shredding.PathEnd;
import io.github.flinkvariant.internal.shredding.Typed;
import io.github.flinkvariant.internal.shredding.ValueGroup;
import io.github.flinkvariant.path.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A filter's condition, decided on the columns of a shredded array's elements. */
@FunctionalInterface
interface ElementFilter {
    boolean holds(int row, int slot);

    /**
     * Whether a condition looks at no shredded object or array. Then it leaves each cursor on the
     * element, where the rest of the path may need it.
     */
    static boolean canDecide(Condition condition, ValueGroup element) {
        if (condition instanceof Condition.Test test) {
            return test.queries().stream()
                    .noneMatch(query -> PathEnd.of(element, query.path()).isInContainer());
        }
        return partsOf(condition).stream().allMatch(part -> canDecide(part, element));
    }

    static ElementFilter of(
            Condition condition, ValueGroup element, LeafColumns columns, ValueColumns values) {
        if (condition instanceof Condition.Exists exists) {
            Side query = Side.of(exists.query(), false, element, columns, values);
            return (row, slot) -> query.valueAt(row, slot) != null;
        }
        if (condition instanceof Condition.Compare compare) {
            Side left = Side.of(compare.left(), true, element, columns, values);
            Side right = Side.of(compare.right(), true, element, columns, values);
            Comparison comparison = compare.comparison();
            ElementFilter filter =
                    (row, slot) ->
                            comparison.holds(left.valueAt(row, slot), right.valueAt(row, slot));
            List<Term.Query> queries = compare.queries();
            Typed.Scalar scalar =
                    queries.size() == 1
                            ? PathEnd.of(element, queries.get(0).path()).scalar()
                            : null;
            return scalar == null || !columns.hasValues(scalar.column())
                    ? filter
                    : new DictionaryFilter(filter, columns.open(scalar.column()), element.depth());
        }
        ElementFilter[] parts =
                partsOf(condition).stream()
                        .map(part -> of(part, element, columns, values))
                        .toArray(ElementFilter[]::new);
        if (condition instanceof Condition.Not) {
            return (row, slot) -> !parts[0].holds(row, slot);
        }
        boolean decisive = condition instanceof Condition.Or;
        return (row, slot) -> {
            for (ElementFilter part : parts) {
                if (part.holds(row, slot) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }

    private static List<Condition> partsOf(Condition condition) {
        if (condition instanceof Condition.Not not) {
            return List.of(not.negated());
        }
        return condition instanceof Condition.Or or
                ? or.parts()
                : ((Condition.And) condition).parts();
    }

    /** A literal, or the first match of a path from the element. */
    @FunctionalInterface
    interface Side {
        @Nullable VariantValue valueAt(int row, int slot);

        private static Side of(
                Term term,
                boolean needsValue,
                ValueGroup element,
                LeafColumns columns,
                ValueColumns values) {
            if (term instanceof Term.Literal literal) {
                return (row, slot) -> literal.value();
            }
            VariantPath path = ((Term.Query) term).path();
            LeafSearch search =
                    new LeafSearch(
                            PathEnd.of(element, path), path.steps().isEmpty(), columns, values);
            Found found = new Found(1, needsValue);
            return (row, slot) -> {
                found.clear();
                search.search(row, slot, found);
                return found.first();
            };
        }
    }
}
