package org.stoneley.compute.internal.gpu;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import org.stoneley.compute.internal.gpu.driver.Device;

/** A real device whose answers a test may watch or change. */
public final class Spy {
  private Spy() {}

  /** The filter gets the name and the result of each call, and returns the result to use. */
  public static Device on(Device device, BiFunction<String, Object, Object> filter) {
    return (Device)
        Proxy.newProxyInstance(
            Device.class.getClassLoader(),
            new Class<?>[] {Device.class},
            (_, method, arguments) -> {
              try {
                return filter.apply(method.getName(), method.invoke(device, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
