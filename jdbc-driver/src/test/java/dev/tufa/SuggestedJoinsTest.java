package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestedJoinsTest extends CatalogFixture {
  private static final String PAIRS =
      "SELECT left_table || '.' || left_column || ' ' || right_table || '.' || right_column FROM tufa.joins";

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      lead_id # %d               # id    # %d               # "calls"."lead_id" = "leads"."id"
      who     # lead-%04d        # id    # %d               # regexp_extract
      lead_no # %05d             # id    # %d               # regexp_extract
      leadId  # %d               # ref   # L%03d            # regexp_extract
      who     # LEAD %d          # ref   # lead-%04d        # regexp_extract
      sender  # ' Ann%d@Example.org ' # email # ann%d@example.org # LOWER(TRIM(
      part    # AB %d X          # sku   # ab-%d-x          # regexp_replace
      """)
  void theConditionGivesTheShareThatItClaims(
      String from, String dirty, String to, String clean, String cleaning) throws Exception {
    write("leads.csv", to + ",size", 40, row -> clean.formatted(row) + "," + row % 3);
    // Of the 100 calls that have a key, 20 are with leads that are not there.
    write(
        "calls.csv",
        from + ",minutes",
        110,
        row -> (row > 100 ? "" : dirty.formatted(row % 50 + 1)) + "," + row % 7);
    List<String> joins =
        run(
            "SELECT left_column, right_column, match_share, right_is_unique, sampled, join_condition FROM tufa.joins");
    assertThat(joins)
        .singleElement()
        .asString()
        .startsWith(from + "|" + to + "|0.8|true|false|")
        .contains(cleaning);
    assertThat(run("SELECT COUNT(*) FROM calls JOIN leads ON " + joins.get(0).split("\\|", 6)[5]))
        .containsExactly("80");
  }

  @Test
  void smallNumbersJoinOnlyWhereSomethingElseSaysSo() throws Exception {
    write(
        "customers.csv",
        "id,age,rank",
        60,
        row -> "%s,%s,%s".formatted(row, 20 + row % 30, 61 - row));
    write("catalogue.csv", "id,stock,rank", 20, row -> "%s,%s,%s".formatted(row, row % 9, row));
    write(
        "orders.csv",
        "id,cust_id,product_id,quantity,invoice",
        200,
        row -> "%s,%s,%s,%s,INV-%s".formatted(row, row % 19 + 1, row % 20 + 1, row % 5 + 1, row));
    write(
        "order_items.csv",
        "id,order_id,ticket",
        90,
        row -> "%s,%s,TCK-%s".formatted(row, row % 45 + 1, row));
    write("broken.parquet", "nothing of the kind");
    assertThat(run(PAIRS))
        .containsExactlyInAnyOrder(
            "orders.cust_id customers.id",
            "order_items.order_id orders.id",
            "orders.product_id catalogue.id");
    assertThat(run(PAIRS + " WHERE right_table = 'catalogue'"))
        .containsExactly("orders.product_id catalogue.id");
  }

  @Test
  void scatteredNumbersNeedNoNamesAndDoubledKeysAreReported() throws Exception {
    write("crm/people.csv", "code", 31, row -> Integer.toString(100_000 + 977 * (row % 30)));
    write("people.csv", "buyer", 60, row -> Integer.toString(100_000 + 977 * (row % 20)));
    String join = run("SELECT match_share, right_is_unique, join_condition FROM tufa.joins").get(0);
    assertThat(join).startsWith("1.0|false|");
    assertThat(
            run(
                "SELECT COUNT(*) FROM people main_people JOIN crm.people crm_people ON "
                    + join.split("\\|", 3)[2]))
        .containsExactly("63");
  }
}
