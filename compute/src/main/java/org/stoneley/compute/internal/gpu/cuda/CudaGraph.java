package org.stoneley.compute.internal.gpu.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;
import org.stoneley.compute.internal.gpu.driver.OutParameters;

/** A CUDA graph of kernels, which is instantiated when it is first launched. */
final class CudaGraph implements CommandQueue.Graph {
  /** The size of CUDA_KERNEL_NODE_PARAMS_v1, and the offsets of its sizes and its arguments. */
  private static final long NODE_BYTES = 56;

  private static final long SIZES = 8;
  private static final long ARGUMENTS = 40;

  private final CudaDevice device;
  private final long stream;
  private final long graph;
  private final List<Long> nodes = new ArrayList<>();
  private long executable;

  CudaGraph(CudaDevice device, long stream) {
    this.device = device;
    this.stream = stream;
    graph = OutParameters.int64(out -> device.call(Cu.cuGraphCreate, out, 0));
  }

  @Override
  public void add(CommandQueue.Call call, int blocks, int threads, int[] after) {
    CudaStream.Function function = (CudaStream.Function) call;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment node = arena.allocate(NODE_BYTES, Long.BYTES);
      node.set(JAVA_LONG, 0, function.handle);
      int[] sizes = {blocks, 1, 1, threads, 1, 1};
      MemorySegment.copy(sizes, 0, node, JAVA_INT, SIZES, sizes.length);
      node.set(JAVA_LONG, ARGUMENTS, function.arguments);
      long[] parents = Arrays.stream(after).mapToLong(nodes::get).toArray();
      long list = parents.length == 0 ? 0 : arena.allocateFrom(JAVA_LONG, parents).address();
      nodes.add(
          OutParameters.int64(out ->
              device.call(
                  Cu.cuGraphAddKernelNode, out, graph, list, parents.length, node.address())));
    }
  }

  @Override
  public void launch() {
    if (executable == 0) {
      executable =
          OutParameters.int64(out -> device.call(Cu.cuGraphInstantiateWithFlags, out, graph, 0));
    }
    device.call(Cu.cuGraphLaunch, executable, stream);
  }

  /** The driver lets a launch that is under way finish. */
  @Override
  public void close() {
    if (executable != 0) {
      device.call(Cu.cuGraphExecDestroy, executable);
    }
    device.call(Cu.cuGraphDestroy, graph);
  }
}
