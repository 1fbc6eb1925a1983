package org.stoneley.compute.internal.gpu;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.gpu.driver.Device;

/** A real device whose answers a test may watch or change. */
public final class Spy {
  private Spy() {}

  /** The filter gets the name and the result of each call, and returns the result to use. */
  public static Device on(Device device, BiFunction<String, Object, Object> filter) {
    return proxy(
        (_, method, arguments) -> filter.apply(method.getName(), method.invoke(device, arguments)));
  }

  /** Changes each source before it is compiled. */
  public static Device editing(Device device, UnaryOperator<String> edit) {
    return proxy((_, method, arguments) ->
        method.getName().equals("compile")
            ? device.compile(edit.apply((String) arguments[0]))
            : method.invoke(device, arguments));
  }

  private static Device proxy(InvocationHandler handler) {
    return (Device)
        Proxy.newProxyInstance(
            Device.class.getClassLoader(),
            new Class<?>[] {Device.class},
            (self, method, arguments) -> {
              try {
                return handler.invoke(self, method, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
