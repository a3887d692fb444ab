package dev.tufa.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * Does the work of {@code --add-opens}, which Arrow and Spark need and a BI tool will not pass. It
 * goes by way of the {@code sun.misc.Unsafe} that both use in any case.
 */
public final class JdkAccess {
  private JdkAccess() {}

  /** Opens a package, if this JDK has it, to one library's module alone. */
  public static void open(String module, String name, Module library, String libraryName) {
    Module owner = ModuleLayer.boot().findModule(module).orElse(null);
    if (owner == null || !owner.getPackages().contains(name) || owner.isOpen(name, library)) {
      return;
    }
    try {
      trustedLookup()
          .findVirtual(
              Module.class,
              "implAddOpens",
              MethodType.methodType(void.class, String.class, Module.class))
          .invoke(owner, name, library);
    } catch (Throwable e) {
      throw new TufaException(
          ErrorCode.UNSUPPORTED,
          "This JVM keeps %s from %s. Start it with --add-opens=%s/%s=ALL-UNNAMED."
              .formatted(libraryName, name, module, name),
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
