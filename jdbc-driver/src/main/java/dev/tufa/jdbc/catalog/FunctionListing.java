package dev.tufa.jdbc.catalog;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import dev.tufa.planner.engine.Engine.FunctionKind;
import java.sql.DatabaseMetaData;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists the semantic functions and the engine's. They belong to no schema. */
public final class FunctionListing {
  private static final ImmutableMap<String, String> SEMANTIC =
      ImmutableMap.<String, String>builder()
          .put(
              "acquire",
              "TABLE(ACQUIRE('what', 'name TYPE, ...')): rows from the LLM's own knowledge")
          .put("ai_agg", "AI_AGG(text, 'instruction'): the same as SUMMARIZE")
          .put("ai_classify", "AI_CLASSIFY(text, ARRAY['label', ...]): the same as CLASSIFY")
          .put("ai_complete", "AI_COMPLETE(prompt): the LLM's reply")
          .put("ai_filter", "AI_FILTER(PROMPT('{0} is ...', text)): the same as MEANS or MATCHES")
          .put("ai_similarity", "AI_SIMILARITY(text, text): the same as SIMILARITY")
          .put("classify", "CLASSIFY(text INTO 'label', ...): the label that fits")
          .put("cluster", "CLUSTER(text INTO 5): a name for the group that the text falls in")
          .put(
              "estimate_count",
              "ESTIMATE_COUNT(text MEANS '...'): a count and its bounds, from a sample")
          .put("infer", "INFER('what' FROM text AS TYPE): a value that the text gives")
          .put("prompt", "PROMPT('{0} ...', value, ...): a prompt for AI_FILTER or AI_COMPLETE")
          .put("resolve", "RESOLVE(text): one spelling for all texts that name the same thing")
          .put("score", "SCORE(text BY 'how ...'): a number from 0 to 1")
          .put("similarity", "SIMILARITY(text, text): the cosine of their embeddings")
          .put("summarize", "SUMMARIZE(text, 'instruction'): one text for a group")
          .put("why", "WHY(text MEANS '...'): what decided an answer, and its reason")
          .buildOrThrow();

  private FunctionListing() {}

  public static Listing of(
      Map<String, FunctionKind> engine, @Nullable String schema, @Nullable String name) {
    Listing listing = Heading.FUNCTIONS.listing();
    boolean schemaless = SearchPattern.of(schema).test("");
    Sets.union(SEMANTIC.keySet(), engine.keySet()).stream()
        .filter(SearchPattern.of(name).and(function -> schemaless))
        .sorted()
        .forEach(
            function ->
                listing
                    .row()
                    .with("FUNCTION_NAME", function)
                    .with(
                        "REMARKS",
                        SEMANTIC.getOrDefault(
                            function,
                            engine.get(function) == FunctionKind.AGGREGATE
                                ? "DuckDB's aggregate or window function"
                                : "DuckDB's scalar function"))
                    .with(
                        "FUNCTION_TYPE",
                        function.equals("acquire")
                            ? DatabaseMetaData.functionReturnsTable
                            : DatabaseMetaData.functionNoTable)
                    .with("SPECIFIC_NAME", function));
    return listing;
  }
}
