package dev.tufa.duckdb;

import com.google.common.collect.ImmutableList;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterContainer;

/** Queries built in layers, with semantic calls at any of them, give DuckDB's rows. */
@Tag("slow")
class RandomQueriesTest {
  private static final Oracle ORACLE = new Oracle(Tufa.SHOP);

  /** Each layer reads {@code $1} and perhaps {@code $2}, and gives an id, a key and a text. */
  private static final ImmutableList<String> LAYERS =
      ImmutableList.of(
          "SELECT * FROM $1 a WHERE $A",
          "SELECT id, k, CASE WHEN $A THEN classify(a.t) ELSE t END AS t FROM $1 a",
          "SELECT infer(a.t) AS id, k, t FROM $1 a WHERE $A",
          "SELECT a.id, b.k, b.t FROM $1 a JOIN $2 b ON a.id = b.id WHERE $B",
          "SELECT b.id, a.k, a.t FROM $1 a, $2 b WHERE a.k = b.k AND $A AND $B",
          "SELECT a.id, b.k, COALESCE(b.t, a.t) AS t FROM $1 a LEFT JOIN $2 b ON a.id = b.id + 1 AND $B WHERE $A",
          "SELECT b.id, a.k, a.t FROM $1 a RIGHT JOIN $2 b ON a.k = b.k AND $A",
          "SELECT COALESCE(a.id, 2) AS id, b.k, a.t FROM $1 a FULL JOIN $2 b ON a.id = b.id WHERE $B",
          "SELECT a.id, b.k, b.t FROM $1 a JOIN $2 b ON matches(a.t, b.t) WHERE $A",
          "SELECT a.id, b.k, a.t FROM $1 a LEFT JOIN $2 b ON a.k = b.k AND matches(a.t, b.t)",
          "SELECT a.id, f.cluster AS k, b.t FROM $1 a, fruit f, $2 b WHERE matches(a.t, f.name) AND f.id = b.id AND $B",
          "SELECT * FROM $1 a WHERE EXISTS (SELECT 1 FROM $2 b WHERE b.k = a.k AND $B)",
          "SELECT * FROM $1 a WHERE NOT EXISTS (SELECT 1 FROM $2 b WHERE b.id = a.id AND $B) AND $A",
          "SELECT * FROM $1 a WHERE id NOT IN (SELECT id FROM $2 b WHERE $B) OR $A",
          "SELECT (SELECT COUNT(*) FROM $2 b WHERE b.id < a.id AND $B) AS id, k, t FROM $1 a",
          "SELECT COUNT(CASE WHEN $A THEN 1 END) AS id, k, MIN(t) AS t FROM $1 a GROUP BY k",
          "SELECT id, MAX(k) AS k, classify(a.t) AS t FROM $1 a GROUP BY 1, 3",
          "SELECT RANK() OVER (PARTITION BY k ORDER BY score(a.t), id) AS id, k, t FROM $1 a WHERE $A",
          "SELECT * FROM $1 a WHERE $A UNION ALL SELECT * FROM $2 b",
          "SELECT * FROM $1 a EXCEPT SELECT * FROM $2 b WHERE $B",
          "SELECT DISTINCT * FROM $1 a",
          "SELECT a.id, b.k, b.t FROM $1 a LEFT JOIN $2 b ON a.k = b.k ORDER BY 1, 2, 3 LIMIT 4",
          "SELECT * FROM $1 a UNION ALL SELECT * FROM $2 b ORDER BY 2, 3, 1 LIMIT 3 OFFSET 1",
          "SELECT b.id, a.k, a.t FROM $1 a JOIN $2 b ON a.k = b.k ORDER BY 1, 2, 3 LIMIT 4",
          "SELECT * FROM $1 a WHERE $A ORDER BY t DESC, id, k LIMIT 3");

  @AfterContainer
  static void close() {
    ORACLE.close();
  }

  @Property(
      seed = "11",
      tries = 80,
      edgeCases = EdgeCasesMode.NONE,
      afterFailure = AfterFailureMode.PREVIOUS_SEED)
  void givesTheSameRows(@ForAll("queries") String query) {
    ORACLE.assertSameRowsAndTypes("SELECT * FROM " + query + " q");
  }

  @Provide
  Arbitrary<String> queries() {
    return Arbitraries.recursive(
        () ->
            Arbitraries.of(
                "(SELECT id, cluster AS k, text AS t FROM notes)",
                "(SELECT id, cluster AS k, name AS t FROM fruit)"),
        inner ->
            Combinators.combine(
                    Arbitraries.of(LAYERS), inner, inner, conditions("a"), conditions("b"))
                .as(
                    (layer, first, second, ofFirst, ofSecond) ->
                        "("
                            + layer
                                .replace("$A", ofFirst)
                                .replace("$B", ofSecond)
                                .replace("$1", first)
                                .replace("$2", second)
                            + ")"),
        2,
        3);
  }

  private static Arbitrary<String> conditions(String table) {
    Arbitrary<String> atoms =
        Arbitraries.of(
                "$.id > 1",
                "$.k = 'a'",
                "$.t IS NULL",
                "means($.t, 'e')",
                "means($.t, 'pear')",
                "NOT means($.t, 'red')",
                "classify($.t) = 'apple'",
                "infer($.t) < 10")
            .map(atom -> atom.replace("$", table));
    return Arbitraries.oneOf(
        atoms,
        Combinators.combine(
                Arbitraries.of(
                    "%s AND %s",
                    "(%s OR %s)", "NOT (%s AND %s)", "CASE WHEN %s THEN %s ELSE true END"),
                atoms,
                atoms)
            .as((form, left, right) -> "(" + form.formatted(left, right) + ")"));
  }
}
