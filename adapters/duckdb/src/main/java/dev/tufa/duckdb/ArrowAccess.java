package dev.tufa.duckdb;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.NativeCopies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.Buffer;
import org.apache.arrow.c.jni.JniWrapper;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Lets Arrow wrap native memory, with no JVM flag.
 *
 * <p>Arrow needs {@code --add-opens java.base/java.nio}, which a BI tool will not pass. So where
 * the flag is missing, this opens that one package to Arrow's module alone, by way of the {@code
 * sun.misc.Unsafe} that Arrow uses in any case. It has to run before Arrow's first allocation.
 */
public final class ArrowAccess {
  private static final String PACKAGE = "java.nio";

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
    Module base = Buffer.class.getModule();
    Module arrow = BufferAllocator.class.getModule();
    if (base.isOpen(PACKAGE, arrow)) {
      return;
    }
    try {
      trustedLookup()
          .findVirtual(
              Module.class,
              "implAddOpens",
              MethodType.methodType(void.class, String.class, Module.class))
          .invoke(base, PACKAGE, arrow);
    } catch (Throwable e) {
      throw new TufaException(
          ErrorCode.UNSUPPORTED,
          "This JVM keeps Apache Arrow from native memory. Start it with --add-opens=java.base/java.nio=ALL-UNNAMED.",
          e);
    }
  }

  private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Field lookup = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    Object holder = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, lookup);
    Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, lookup);
    return (MethodHandles.Lookup)
        type.getMethod("getObject", Object.class, long.class).invoke(unsafe, holder, offset);
  }
}
