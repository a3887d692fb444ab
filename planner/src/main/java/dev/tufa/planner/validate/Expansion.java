package dev.tufa.planner.validate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.parse.SqlText;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.TokenLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a query that is too large once written out, without writing it out. A few lines that each
 * read the last one twice would otherwise take for ever to plan, where nothing can cancel them.
 */
final class Expansion {
  /** The calls that the engine writes out with several copies of an operand. */
  private static final ImmutableMap<String, Integer> COPIES =
      ImmutableMap.<String, Integer>builder()
          .put("array_pop_back", 2)
          .put("array_to_string", 2)
          .put("between asymmetric", 2)
          .put("fmod", 2)
          .put("map_contains_entry", 2)
          .put("not between asymmetric", 2)
          .put("nullif", 2)
          .put("round_even", 3)
          .put("roundbankers", 3)
          .put("split_part", 2)
          .buildOrThrow();

  private static final int MAX_GROUPINGS = 1_024;

  private final KnownTables tables;
  private final Map<String, Extent> views = new HashMap<>();
  private int viewDepth;

  /** What the names in one place stand for. */
  private record Scope(SqlText text, String schema, Map<String, Extent> withItems) {}

  Expansion(KnownTables tables) {
    this.tables = tables;
  }

  void check(Statement.Query query, String schema) {
    var unused = of(query, schema);
  }

  void check(View view) {
    var unused = of(view);
  }

  /** The operands of a chain of AND, or of OR. */
  static List<SqlNode> linksOf(SqlCall chain) {
    Traverser<SqlNode> links =
        Traverser.forTree(
            node ->
                node.getKind() == chain.getKind() ? ((SqlCall) node).getOperandList() : List.of());
    return ImmutableList.copyOf(
        Iterables.filter(
            links.depthFirstPreOrder(chain), node -> node.getKind() != chain.getKind()));
  }

  private Extent of(Statement.Query query, String schema) {
    return of(query.tree(), new Scope(query.text(), schema, Map.of()), true, 0);
  }

  /** A relation is a node that stands where a table may. */
  private Extent of(@Nullable SqlNode node, Scope scope, boolean relation, int depth) {
    if (node instanceof SqlIdentifier name && relation) {
      return table(name, scope);
    } else if (node instanceof SqlNodeList list) {
      Extent sum = Extent.NONE;
      for (SqlNode item : list) {
        sum = checked(sum.plus(of(item, scope, false, depth)), list, scope);
      }
      return sum;
    } else if (node instanceof SqlCall call) {
      if (depth >= TokenLimits.MAX_CHAIN) {
        throw refusal(TokenLimits.LONG_CHAIN, call, scope);
      }
      Extent extent =
          call instanceof SqlWith with
              ? with(with, scope, depth + 1)
              : call(call, scope, relation, depth + 1);
      return checked(
          !relation && call.isA(SqlKind.QUERY) ? extent.asSubquery() : extent, call, scope);
    }
    return node == null ? Extent.NONE : Extent.TERM;
  }

  private Extent call(SqlCall call, Scope scope, boolean relation, int depth) {
    boolean logic = call.getKind() == SqlKind.AND || call.getKind() == SqlKind.OR;
    List<@Nullable SqlNode> operands = logic ? linksOf(call) : call.getOperandList();
    int copies = COPIES.getOrDefault(call.getOperator().getName().toLowerCase(Locale.ROOT), 1);
    Extent sum =
        call instanceof SqlSelect
            ? Extent.QUERY
            : SemanticForms.isSemantic(call) ? Extent.SEMANTIC_CALL : Extent.TERM;
    for (SqlNode operand : operands) {
      Extent extent = of(operand, scope, isRelation(operand, call, relation), depth);
      sum = checked(sum.plus(extent.copied(copies)), call, scope);
    }
    if (call instanceof SqlSelect select && groupings(select.getGroup()) > MAX_GROUPINGS) {
      throw refusal(
          "CUBE, ROLLUP and GROUPING SETS may make at most 1,024 groupings. List those that you need in GROUPING SETS.",
          call,
          scope);
    }
    return sum;
  }

  @SuppressWarnings("ReferenceEquality") // The operand is known by its place.
  private static boolean isRelation(@Nullable SqlNode operand, SqlCall call, boolean relation) {
    if (call instanceof SqlSelect select) {
      return operand == select.getFrom();
    } else if (call instanceof SqlJoin join) {
      return operand == join.getLeft() || operand == join.getRight();
    } else if (call instanceof SqlOrderBy || call.getKind() == SqlKind.EXPLICIT_TABLE) {
      return operand == call.operand(0);
    }
    return call.isA(SqlKind.SET_QUERY)
        || (relation && call.getKind() == SqlKind.AS && operand == call.operand(0));
  }

  private Extent with(SqlWith with, Scope outer, int depth) {
    Map<String, Extent> items = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    items.putAll(outer.withItems());
    var scope = new Scope(outer.text(), outer.schema(), items);
    if (with.withList.size() > TokenLimits.MAX_CHAIN) {
      throw refusal(
          "One WITH may name at most " + TokenLimits.MAX_CHAIN + " queries. Save some as views.",
          with,
          scope);
    }
    for (SqlNode node : with.withList) {
      var item = (SqlWithItem) node;
      items.put(item.name.getSimple(), of(item.query, scope, true, depth));
    }
    return of(with.body, scope, true, depth);
  }

  private Extent table(SqlIdentifier name, Scope scope) {
    Extent item = name.isSimple() ? scope.withItems().get(name.getSimple()) : null;
    if (item != null) {
      return item;
    }
    String schema = name.isSimple() ? scope.schema() : String.join(".", Util.skipLast(name.names));
    return tables.in(schema).stream()
        .filter(
            table -> table instanceof View && table.name().equalsIgnoreCase(Util.last(name.names)))
        .findFirst()
        .map(view -> of((View) view))
        .orElse(Extent.TERM);
  }

  /** A view that is broken, reads itself or lies too deep is left for validation to report. */
  private Extent of(View view) {
    String key = view.schema() + "." + view.name();
    Extent known =
        viewDepth > Catalog.DEEPEST_VIEW ? Extent.TERM : views.putIfAbsent(key, Extent.TERM);
    if (known != null) {
      return known;
    }
    Definition definition;
    Statement.Query query;
    try {
      definition = view.saved().definition().get();
      query = View.parse(definition);
    } catch (TufaException broken) {
      return Extent.TERM;
    }
    viewDepth++;
    Extent extent = of(query, definition.schema().orElse(view.schema()));
    viewDepth--;
    views.put(key, extent);
    return extent;
  }

  private static double groupings(@Nullable SqlNode group) {
    if (group instanceof SqlNodeList list) {
      return list.stream().mapToDouble(Expansion::groupings).reduce(1, (one, other) -> one * other);
    } else if (group instanceof SqlCall call) {
      return switch (call.getKind()) {
        case CUBE -> Math.pow(2, call.operandCount());
        case ROLLUP -> call.operandCount() + 1;
        case GROUPING_SETS ->
            call.getOperandList().stream().mapToDouble(Expansion::groupings).sum();
        default -> 1;
      };
    }
    return 1;
  }

  private static Extent checked(Extent extent, SqlNode place, Scope scope) {
    Optional<String> excess = extent.excess();
    if (excess.isPresent()) {
      throw refusal(excess.get(), place, scope);
    }
    return extent;
  }

  private static TufaException refusal(String message, SqlNode place, Scope scope) {
    return scope.text().error(ErrorCode.LIMIT_EXCEEDED, message, place.getParserPosition());
  }
}
