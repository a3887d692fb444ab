package dev.tufa.jdbc.connection;

import dev.tufa.Cost;
import dev.tufa.core.meter.Report;
import java.time.Duration;
import java.util.List;

/** The part of a report that is public. */
public record ReportedCost(Report report) implements Cost {
  @Override
  public long judgments() {
    return report.judgments();
  }

  @Override
  public long reused() {
    return report.reused();
  }

  @Override
  public long unanswered() {
    return report.unanswered();
  }

  @Override
  public long tokens() {
    return report.bill().tokens();
  }

  @Override
  public double dollars() {
    return report.bill().dollars();
  }

  @Override
  public Duration time() {
    return report.time();
  }

  @Override
  public List<String> promises() {
    return report.promised();
  }

  @Override
  public List<String> warnings() {
    return report.warnings();
  }

  @Override
  public String summary() {
    return report.line();
  }

  @Override
  public String toString() {
    return summary();
  }
}
