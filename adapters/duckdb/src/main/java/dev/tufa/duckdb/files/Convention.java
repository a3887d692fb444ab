package dev.tufa.duckdb.files;

/** One of two customs that give the same text different meanings. */
enum Convention {
  POINT("decimal", "point"),
  COMMA("decimal", "comma"),
  DAY_FIRST("dates", "day-first"),
  MONTH_FIRST("dates", "month-first");

  final String option;
  final String word;

  Convention(String option, String word) {
    this.option = option;
    this.word = word;
  }

  Convention rival() {
    return switch (this) {
      case POINT -> COMMA;
      case COMMA -> POINT;
      case DAY_FIRST -> MONTH_FIRST;
      case MONTH_FIRST -> DAY_FIRST;
    };
  }
}
