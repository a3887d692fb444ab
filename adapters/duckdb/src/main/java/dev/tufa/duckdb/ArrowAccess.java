package dev.tufa.duckdb;

import dev.tufa.core.JdkAccess;
import dev.tufa.core.disk.NativeCopies;
import org.apache.arrow.c.jni.JniWrapper;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Lets Arrow wrap native memory, with no JVM flag.
 *
 * <p>Arrow needs {@code java.nio} opened to it before its first allocation.
 */
public final class ArrowAccess {
  private ArrowAccess() {}

  /** Loads Arrow's native library once, so that its copy on disk can go. */
  private static final class Library {
    static {
      var unused = JniWrapper.get();
      NativeCopies.deleteLoaded();
    }

    static void load() {}
  }

  public static void ensure() {
    Library.load();
    JdkAccess.open("java.base", "java.nio", BufferAllocator.class.getModule(), "Apache Arrow");
  }
}
