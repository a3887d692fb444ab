package dev.tufa.spark;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.time.ZoneId;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/** A session's time zone under a name that DuckDB knows, which takes no bare offset. */
final class SessionZone {
  private static final String SETTING = "spark.sql.session.timeZone";

  private SessionZone() {}

  static ZoneId of(SparkSession spark) {
    ZoneId zone = DateTimeUtils.getZoneId(spark.conf().get(SETTING));
    if (ZoneId.getAvailableZoneIds().contains(zone.getId())) {
      return zone;
    }
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name -> name.startsWith("Etc/GMT"))
        .sorted()
        .map(ZoneId::of)
        .filter(named -> named.normalized().equals(zone.normalized()))
        .findFirst()
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.BAD_SETTING,
                    "Tufa has no time zone %s. Set %s to a region, such as Asia/Kolkata."
                        .formatted(zone, SETTING)));
  }
}
