package dev.tufa.planner.validate;

import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.parse.Statement;
import java.util.List;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;

/** Lowers, validates and converts a query. */
public final class Analyzer {
  private Analyzer() {}

  /** A query's plan, and the names of its columns. */
  public record Analysis(RelNode plan, List<String> names) {}

  public static Analysis analyze(Statement.Query query, Parameters parameters, Engine engine) {
    return analyze(
        query,
        new Lowering(query.text(), parameters, engine, true),
        engine,
        new Catalog(new KnownTables(engine), engine.currentSchema()));
  }

  /** For a query that can see these tables and no others. */
  public static Analysis analyze(
      Statement.Query query, Parameters parameters, Engine engine, List<Table> tables) {
    return analyze(
        query,
        new Lowering(query.text(), parameters, engine, true),
        engine,
        new Catalog(new KnownTables(tables), Table.DEFAULT_SCHEMA));
  }

  /** For a query that only names a question, whose text has no table to come from. */
  public static Analysis analyzeQuestion(
      Statement.Query query, Parameters parameters, Engine engine) {
    return analyze(
        query,
        new Lowering(query.text(), parameters, engine, false),
        engine,
        new Catalog(new KnownTables(engine), engine.currentSchema()));
  }

  static Analysis analyze(View view) {
    var tables = new KnownTables(view.engine());
    new Expansion(tables).check(view);
    return analyze(view, new Catalog(tables, Table.DEFAULT_SCHEMA));
  }

  /** A view's query, in the same cluster as the query that reads it. */
  static Analysis analyze(View view, Catalog outer) {
    Definition definition = view.saved().definition().get();
    Catalog catalog = outer.inside(view, definition.schema().orElse(view.schema()));
    try {
      Statement.Query query = View.parse(definition);
      return analyze(
          query,
          new Lowering(query.text(), Parameters.UNKNOWN, view.engine(), true),
          view.engine(),
          catalog);
    } catch (TufaException e) {
      throw e.getMessage().startsWith("In the view ")
          ? e
          : new TufaException(
              e.code(), "In the view %s: %s".formatted(view.name(), e.getMessage()), e);
    }
  }

  private static Analysis analyze(
      Statement.Query query, Lowering lowering, Engine engine, Catalog catalog) {
    catalog.checkExtent(query);
    Types types = catalog.types();

    CalciteCatalogReader reader = catalog.reader();
    var validator = new Validator(query.text(), engine, reader, types, lowering.parameters());
    try {
      SqlNode validated = validator.validate(lowering.lower(query.tree()));
      RelRoot root =
          new Converter(validator, reader, catalog.cluster()).convertQuery(validated, false, true);
      return new Analysis(root.project(), root.validatedRowType.getFieldNames());
    } catch (CalciteContextException e) {
      throw new Mistakes(query.text(), catalog, lowering.aliases()).explain(e);
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).startsWith("sub-query as condition")) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "A condition must be one value that is true or false. Join its parts with AND.",
            e);
      }
      // Calcite wraps whatever is thrown while it converts.
      throw Throwables.getCausalChain(e).stream()
          .filter(TufaException.class::isInstance)
          .map(RuntimeException.class::cast)
          .findFirst()
          .orElse(e);
    }
  }
}
