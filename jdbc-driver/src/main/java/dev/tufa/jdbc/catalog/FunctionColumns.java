package dev.tufa.jdbc.catalog;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.tufa.planner.engine.Column;
import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the results and parameters of the semantic functions whose types are fixed. */
public final class FunctionColumns {
  /** The result's type, then the parameters, which are texts unless they have a type. */
  private static final ImmutableSortedMap<String, String> SIGNATURES =
      ImmutableSortedMap.<String, String>naturalOrder()
          .put("ai_agg", "VARCHAR text instruction")
          .put("ai_classify", "VARCHAR text labels:VARCHAR[]")
          .put("ai_complete", "VARCHAR prompt")
          .put("ai_filter", "BOOLEAN prompt")
          .put("ai_similarity", "DOUBLE text other_text")
          .put("classify", "VARCHAR text labels:VARCHAR[]")
          .put("cluster", "VARCHAR text groups:INTEGER")
          .put("resolve", "VARCHAR text")
          .put("score", "DOUBLE text instruction")
          .put("similarity", "DOUBLE text other_text")
          .put("summarize", "VARCHAR text instruction")
          .buildOrThrow();

  private FunctionColumns() {}

  public static Listing of(
      @Nullable String schema, @Nullable String name, @Nullable String column) {
    Listing listing = Heading.FUNCTION_COLUMNS.listing();
    if (SearchPattern.of(schema).test("")) {
      Maps.filterKeys(SIGNATURES, SearchPattern.of(name)::test)
          .forEach(
              (function, signature) ->
                  describe(function, signature, SearchPattern.of(column), listing));
    }
    return listing;
  }

  private static void describe(
      String function, String signature, Predicate<String> wanted, Listing listing) {
    List<String> words = Splitter.on(' ').splitToList(signature);
    for (int i = 0; i < words.size(); i++) {
      List<String> parts =
          i == 0 ? List.of("result", words.get(0)) : Splitter.on(':').splitToList(words.get(i));
      Column column = Column.of(parts.get(0), parts.size() == 1 ? "VARCHAR" : parts.get(1));
      if (wanted.test(column.name())) {
        listing
            .row()
            .with("FUNCTION_NAME", function)
            .with("COLUMN_NAME", column.name())
            .with(
                "COLUMN_TYPE",
                i == 0 ? DatabaseMetaData.functionReturn : DatabaseMetaData.functionColumnIn)
            .with("DATA_TYPE", column.jdbcType().getVendorTypeNumber())
            .with("TYPE_NAME", column.typeName())
            .with("PRECISION", JdbcType.of(column).precision())
            .with("NULLABLE", DatabaseMetaData.functionNullableUnknown)
            .with("ORDINAL_POSITION", i)
            .with("IS_NULLABLE", "")
            .with("SPECIFIC_NAME", function);
      }
    }
  }
}
