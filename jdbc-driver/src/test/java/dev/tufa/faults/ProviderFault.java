package dev.tufa.faults;

/** What a {@link FaultyProvider} does with one request. A spoiled reply has every answer wrong. */
enum ProviderFault {
  NONE,
  /** Right answers, last first. */
  REORDERED,
  RATE_LIMIT,
  SPENT_QUOTA,
  /** A gateway's 504. */
  TIME_OUT,
  /** Hangs up before the headers. */
  DROPPED,
  /** Hangs up one byte short of the length that it promised. */
  DROPPED_IN_BODY,
  /** A whole response whose JSON stops short. */
  ENVELOPE_CUT_OFF,
  /** The model ran out of tokens. */
  CUT_OFF,
  REFUSED,
  /** Counts the items from 0. */
  OTHER_IDS,
  /** Gives each id twice. */
  REPEATED_IDS
}
