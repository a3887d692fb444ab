package dev.tufa.models.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.ValueType;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INTEGER   | #48213                  | 48213
      INTEGER   | Seventeen people        | 17
      INTEGER   | twenty-one              |
      INTEGER   | thirty five             |
      INTEGER   | 3 million               |
      INTEGER   | 4.5                     |
      INTEGER   | 2 or 3                  |
      INTEGER   | AB-1234                 | 1234
      DECIMAL   | -$1,200.50              | -1200.50
      DECIMAL   | 12,50                   |
      DECIMAL   | .5                      | 0.5
      DOUBLE    | $5k                     |
      DATE      | the 3rd of March, 2024  | 2024-03-03
      DATE      | Aug. 21, 2023           | 2023-08-21
      DATE      | 03/04/2024              |
      DATE      | February 30, 2024       |
      DATE      | March 3                 |
      TIME      | 7 p.m.                  | 19:00:00
      TIME      | 7:30am                  | 07:30:00
      TIME      | 18:05                   | 18:05:00
      TIMESTAMP | May 1, 2024 at 9:15 pm  | 2024-05-01T21:15:00
      TIMESTAMP | 2024-05-01T09:15:30     | 2024-05-01T09:15:30
      """)
  void readsOnlyWhatHasOneReading(ValueType type, String reply, String value) {
    assertThat(TypedValues.read(reply, type)).isEqualTo(Optional.ofNullable(value));
  }
}
