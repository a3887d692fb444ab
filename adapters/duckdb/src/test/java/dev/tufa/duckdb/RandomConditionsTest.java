package dev.tufa.duckdb;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterContainer;

/** Any mixture of classical and semantic conditions, in any place, gives DuckDB's rows. */
@Tag("slow")
class RandomConditionsTest {
  private static final Oracle ORACLE = new Oracle(Tufa.SHOP);

  @AfterContainer
  static void close() {
    ORACLE.close();
  }

  @Property(seed = "3", tries = 120, edgeCases = EdgeCasesMode.NONE)
  void givesTheSameRows(
      @ForAll("places") String query,
      @ForAll("conditions") String first,
      @ForAll("conditions") String second) {
    ORACLE.assertSameRowsAndTypes(query.formatted(first, second));
  }

  @Provide
  Arbitrary<String> places() {
    return Arbitraries.of(
        "SELECT n.id, f.id, %s FROM notes n, fruit f WHERE %s",
        "SELECT n.id, f.id FROM notes n JOIN fruit f ON %s WHERE %s",
        "SELECT n.id, f.id FROM notes n LEFT JOIN fruit f ON %s WHERE %s",
        "SELECT n.id, f.id, %s FROM notes n FULL JOIN fruit f ON n.cluster = f.cluster AND %s",
        "SELECT n.id FROM notes n WHERE NOT EXISTS (SELECT 1 FROM fruit f WHERE %s AND %s)",
        "SELECT n.id, (SELECT COUNT(CASE WHEN %s THEN f.id END) FROM fruit f WHERE %s) FROM notes n WHERE n.id > 1",
        "SELECT * FROM (SELECT n.id, %s AS c FROM notes n RIGHT JOIN fruit f ON n.id = f.price WHERE %s) WHERE c OR id > 2",
        "SELECT %s AS k, COUNT(*) FILTER (WHERE %s) FROM notes n, fruit f GROUP BY k");
  }

  @Provide
  Arbitrary<String> conditions() {
    Arbitrary<String> atoms =
        Arbitraries.of(
            "n.score > 3",
            "f.price < 4",
            "n.cluster = f.cluster",
            "means(n.text, 'red')",
            "means(n.text, 'apple')",
            "means(f.name, 'pear')",
            "matches(n.text, f.name)",
            "classify(n.text) = f.name",
            "infer(n.text) > 5");
    return Arbitraries.recursive(
        () -> atoms,
        inner ->
            Combinators.combine(
                    Arbitraries.of(
                        "(%s AND %s)",
                        "(%s OR %s)",
                        "(NOT %s AND %s)",
                        "(NOT (%s OR %s))",
                        "((%s) IS NULL OR %s)",
                        "COALESCE(%s, %s)",
                        "CASE WHEN %s THEN %s ELSE n.id > 4 END"),
                    inner,
                    inner)
                .as((form, left, right) -> form.formatted(left, right)),
        0,
        2);
  }
}
