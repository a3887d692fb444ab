package dev.tufa.jdbc.connection;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Goes between the fields of a date and time and JDBC's old types, which hold a moment. It uses the
 * calendar that those types use to show themselves, so that what they show is what was stored.
 */
@SuppressWarnings("JavaUtilDate")
final class Times {
  private static final int NANOSECONDS_PER_MILLISECOND = 1_000_000;

  private Times() {}

  static LocalDateTime fields(java.util.Date moment, @Nullable Calendar zone) {
    Calendar calendar = calendar(zone);
    calendar.setTime(moment);
    int year = calendar.get(Calendar.YEAR);
    return LocalDateTime.of(
        calendar.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
        calendar.get(Calendar.MONTH) + 1,
        calendar.get(Calendar.DAY_OF_MONTH),
        calendar.get(Calendar.HOUR_OF_DAY),
        calendar.get(Calendar.MINUTE),
        calendar.get(Calendar.SECOND),
        moment instanceof Timestamp timestamp
            ? timestamp.getNanos()
            : calendar.get(Calendar.MILLISECOND) * NANOSECONDS_PER_MILLISECOND);
  }

  static Date date(LocalDate date, @Nullable Calendar zone) {
    return new Date(timestamp(date.atStartOfDay(), zone).getTime());
  }

  static Time time(LocalTime time, @Nullable Calendar zone) {
    return new Time(timestamp(time.atDate(LocalDate.EPOCH), zone).getTime());
  }

  static Timestamp timestamp(LocalDateTime fields, @Nullable Calendar zone) {
    Calendar calendar = calendar(zone);
    calendar.clear();
    calendar.set(
        fields.getYear(),
        fields.getMonthValue() - 1,
        fields.getDayOfMonth(),
        fields.getHour(),
        fields.getMinute(),
        fields.getSecond());
    var timestamp = new Timestamp(calendar.getTimeInMillis());
    timestamp.setNanos(fields.getNano());
    return timestamp;
  }

  private static Calendar calendar(@Nullable Calendar zone) {
    return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone());
  }
}
