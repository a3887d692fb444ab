package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.engine.EngineOperator;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Calcite's converter from syntax to relations, kept from rewriting what the user wrote. */
final class Converter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withTrimUnusedFields(false)
          .withDecorrelationEnabled(false)
          .withRemoveSortInSubQuery(false)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderFactory(Plans.BUILDERS)
          .withRelBuilderConfigTransform(config -> config);

  private final Map<SqlNode, RelNode> sharedWithItems = new HashMap<>();

  Converter(Validator validator, Prepare.CatalogReader catalog, RelOptCluster cluster) {
    super(null, validator, catalog, cluster, Converter::convertlet, CONFIG);
  }

  /** Skips Calcite's check that types have not shifted, since no result depends on its types. */
  @Override
  public RelRoot convertQuery(SqlNode validated, boolean needsValidation, boolean top) {
    return RelRoot.of(
        convertQueryRecursive(validated, top, null).rel,
        requireNonNull(validator).getValidatedNodeType(validated),
        validated.getKind());
  }

  /** Calcite copies a WITH query into each use, and copies of {@code random()} would disagree. */
  @Override
  protected void convertFrom(
      Blackboard blackboard, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
    if (!(from instanceof SqlWithItem || isWithQuery(from))) {
      super.convertFrom(blackboard, from, fieldNames);
      return;
    }
    RelNode plan = sharedWithItems.get(from);
    if (plan == null) {
      super.convertFrom(blackboard, from, fieldNames);
      plan = requireNonNull(blackboard.root);
      if (!Expressions.mayVary(plan) || Expressions.isCorrelated(plan)) {
        return;
      }
      plan = new Materialize(plan);
      sharedWithItems.put(from, plan);
    }
    blackboard.setRoot(Plans.withoutLastColumn(plan), true);
  }

  private boolean isWithQuery(@Nullable SqlNode from) {
    SqlValidatorNamespace namespace =
        from == null || !from.isA(SqlKind.QUERY)
            ? null
            : requireNonNull(validator).getNamespace(from);
    return namespace != null
        && namespace.getEnclosingNode() instanceof SqlWithItem item
        && item.query.equals(from);
  }

  static RelOptCluster cluster(RelDataTypeFactory types) {
    var cluster =
        RelOptCluster.create(
            new HepPlanner(HepProgram.builder().build()), new LiteralsAsWritten(types));

    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(Plans.METADATA));
    return cluster;
  }

  private static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
    SqlOperator operator = call.getOperator();
    boolean asWritten =
        operator instanceof EngineOperator
            || operator instanceof SemanticFunction
            || call.isA(SqlKind.BINARY_COMPARISON);
    return asWritten ? Converter::convertAsWritten : StandardConvertletTable.INSTANCE.get(call);
  }

  private static RexNode convertAsWritten(SqlRexContext context, SqlCall call) {
    if (call.getOperator() instanceof EngineOperator operator && operator.type() == null) {
      // The validator skips a few places, such as a window's bounds.
      context.getValidator().deriveType(((Blackboard) context).scope, call);
    }
    return context
        .getRexBuilder()
        .makeCall(
            call.getOperator(),
            call.getOperandList().stream().map(context::convertExpression).toList());
  }

  /** Calcite would work out a literal's cast itself; left as a call, the cast is dropped later. */
  private static final class LiteralsAsWritten extends RexBuilder {
    LiteralsAsWritten(RelDataTypeFactory types) {
      super(types);
    }

    @Override
    public RexNode makeCast(
        SqlParserPos position,
        RelDataType type,
        RexNode value,
        boolean matchNullability,
        boolean safe,
        RexLiteral format) {
      return RexUtil.isNullLiteral(value, false)
          ? super.makeCast(position, type, value, matchNullability, safe, format)
          : makeAbstractCast(position, type, value, safe);
    }
  }
}
