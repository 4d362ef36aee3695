package io.github.flinkvariant.internal.path;

import io.github.flinkvariant.path.PathStep;
import io.github.flinkvariant.path.VariantPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What RFC 9535 calls a segment: selectors that apply to a value, or to it and all that is inside
 * it. Segments are equal if they are spelled alike.
 */
public final class Segment implements PathStep.Selection {
    /** {@code .*}: every field of an object, or every element of an array. */
    public static final Segment CHILDREN = new Segment(".*", false, List.of(new Selector.All()));

    static final Segment DESCENDANTS = new Segment("..*", true, List.of(new Selector.All()));

    private static final long serialVersionUID = 1L;

    final boolean descends;
    final transient List<Selector> selectors;

    /** The tests of this segment's own filters. */
    final transient List<Condition.Test> tests;

    private final String text;

    Segment(String text, boolean descends, List<Selector> selectors) {
        this.text = text;
        this.descends = descends;
        this.selectors = selectors;
        List<Condition.Test> all = new ArrayList<>();
        for (Selector selector : selectors) {
            if (selector instanceof Selector.Filter filter) {
                all.addAll(filter.tests());
            }
        }
        this.tests = List.copyOf(all);
    }

    /** The path with each {@code [*]} matching an object's fields too, as in RFC 9535. */
    public static VariantPath widenWildcards(VariantPath path) {
        return VariantPath.of(
                path.steps().stream()
                        .map(step -> step instanceof PathStep.Wildcard ? CHILDREN : step)
                        .toList());
    }

    /**
     * Whether a filter in a path looks at {@code $}, so that the path cannot be followed from
     * elsewhere.
     */
    public static boolean refersToRoot(VariantPath path) {
        return path.steps().stream()
                .filter(Segment.class::isInstance)
                .flatMap(step -> ((Segment) step).tests.stream())
                .flatMap(test -> test.queries().stream())
                .anyMatch(query -> query.fromRoot() || refersToRoot(query.path()));
    }

    /**
     * The condition, if a step takes just those children that meet one. For all children, it is
     * empty.
     */
    public static @Nullable Condition conditionOf(PathStep step) {
        if (step instanceof PathStep.Wildcard) {
            return new Condition.And(List.of());
        }
        if (!(step instanceof Segment segment)
                || segment.descends
                || segment.selectors.size() > 1) {
            return null;
        }
        Selector selector = segment.selectors.get(0);
        if (selector instanceof Selector.All) {
            return new Condition.And(List.of());
        }
        return selector instanceof Selector.Filter filter ? filter.condition() : null;
    }

    /** {@code ..name} */
    static Segment atAnyDepth(String name) {
        String key = new PathStep.Key(name).toString();
        String text = (key.startsWith(".") ? "." : "..") + key;
        return new Segment(text, true, List.of(new Selector.Field(name)));
    }

    private Object readResolve() {
        return PathParser.parse("$" + text).steps().get(0);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Segment that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
