package dev.tufa.core.store;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** What can be wrong with a store, each with its cure. */
enum Trouble {
  UNWRITABLE(
      "cannot be written, so Tufa asks for no new answers. Make that a folder you may write to and connect again, or set store to another folder or to none."),
  FULL(
      "is out of space, so Tufa asks for no new answers. Free some and run the statement again; the answers saved so far are kept."),
  DAMAGED(
      "is damaged. Restore the folder from a backup, or move it aside to start an empty store, and connect again."),
  LOCKED("is locked by another program. Close that program and run the statement again."),
  MOVED("was removed or changed while this connection had it open. Connect again."),
  DISK(
      "met an error of its disk. Check that the disk is local and sound, has room and is within any quota, or set store to another folder; the answers saved so far are kept.");

  private final String words;

  Trouble(String words) {
    this.words = words;
  }

  static Trouble of(SQLException failure) {
    return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
      case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM -> UNWRITABLE;
      case SQLITE_FULL -> FULL;
      // Tufa's statements are fixed, so a plain error means that a table is not as it was made.
      case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR -> DAMAGED;
      case SQLITE_BUSY, SQLITE_LOCKED -> LOCKED;
      default -> DISK;
    };
  }

  /** Whether the store failed in a way that leaves what it holds fit to read. */
  static boolean onlyStopsWriting(TufaException failure) {
    return failure.getCause() instanceof SQLException cause && of(cause) != DAMAGED;
  }

  /** Damage that SQLite itself did not notice. */
  static SQLException damage(String what) {
    return new SQLException(what, null, SQLiteErrorCode.SQLITE_CORRUPT.code);
  }

  TufaException in(Object place, @Nullable Exception cause) {
    String detail = this == DISK && cause != null ? " SQLite says: " + cause.getMessage() : "";
    return new TufaException(
        ErrorCode.STORE, "The store in " + place + " " + words + detail, cause);
  }
}
