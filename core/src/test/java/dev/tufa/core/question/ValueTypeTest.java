package dev.tufa.core.question;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTypeTest {
  @ParameterizedTest
  @CsvSource({
    "VARCHAR, ' a b ', a b",
    "BOOLEAN, Yes, true",
    "INTEGER, 042.0, 42",
    "BIGINT, 3e9, 3000000000",
    "DECIMAL, 1.50, 1.50",
    "DOUBLE, 2, 2.0",
    "DATE, 2024-02-29, 2024-02-29",
    "TIME, 09:30, 09:30:00",
    "TIMESTAMP, 2024-02-29 09:30, 2024-02-29T09:30:00"
  })
  void spellsAValueOneWay(ValueType type, String text, String canonical) {
    assertThat(type.canonical(text)).hasValue(canonical);
  }

  @ParameterizedTest
  @CsvSource({
    "BOOLEAN, maybe",
    "INTEGER, 1.5",
    "INTEGER, 3e9",
    "INTEGER, '1,5'",
    "DECIMAL, 1e999999999",
    "DOUBLE, NaN",
    "DATE, 2023-02-29",
    "DATE, +999999999-01-01",
    "TIMESTAMP, -0001-01-01 09:30",
    "DATE, 01/02/2024"
  })
  void neverGuesses(ValueType type, String text) {
    assertThat(type.canonical(text)).isEmpty();
  }
}
