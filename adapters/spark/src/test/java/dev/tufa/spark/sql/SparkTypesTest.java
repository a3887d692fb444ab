package dev.tufa.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER | INT
          TIMESTAMP | TIMESTAMP_NTZ
          TIMESTAMP WITH TIME ZONE | TIMESTAMP
          DECIMAL(9,2)[][] | ARRAY<ARRAY<DECIMAL(9,2)>>
          MAP(VARCHAR, BLOB[]) | MAP<STRING, ARRAY<BINARY>>
          STRUCT("a, ""b`>" DATE, "c" STRUCT("d" DOUBLE)[]) | STRUCT<`a, "b``>`: DATE, `c`: ARRAY<STRUCT<`d`: DOUBLE>>>
          """)
  void someTypesAreTheSame(String duckDb, String spark) {
    assertThat(SparkTypes.isSame(duckDb)).isTrue();
    assertThat(SparkTypes.toSpark(duckDb)).contains(spark);
    assertThat(SparkTypes.toDuckDb(spark)).contains(duckDb);
  }

  @Test
  void othersAreCarriedByWiderOnesOrTexts() {
    assertThat(SparkTypes.toSpark("HUGEINT")).contains("DECIMAL(38,0)");
    assertThat(SparkTypes.toSpark("UINTEGER")).contains("BIGINT");
    assertThat(SparkTypes.toSpark("INTERVAL")).contains("STRING");
    assertThat(List.of("HUGEINT", "UUID[]", "STRUCT(a DATE, b TIME)", "MAP(VARCHAR, JSON)"))
        .noneMatch(SparkTypes::isSame);
  }

  @Test
  void aFieldsConstraintAndCommentAreDropped() {
    assertThat(SparkTypes.toDuckDb("STRUCT<a: INT NOT NULL COMMENT 'it\\'s, <', b: VARCHAR(3)>"))
        .contains("STRUCT(\"a\" INTEGER, \"b\" VARCHAR)");
  }

  @Test
  void theRestHaveNoCounterpart() {
    assertThat(List.of("UHUGEINT", "TIMESTAMP_NS", "INTERVAL[]", "ENUM('a')", "INTEGER[3]"))
        .allSatisfy(type -> assertThat(SparkTypes.toSpark(type)).isEmpty());
    assertThat(List.of("VARIANT", "STRING COLLATE UTF8_LCASE", "ARRAY<INTERVAL DAY>", "STRUCT<>"))
        .allSatisfy(type -> assertThat(SparkTypes.toDuckDb(type)).isEmpty());
  }
}
