// Stands in for the CUDA driver and NVRTC, with two devices. It is strict where a real driver may
// be: a call needs a current context, new memory is not zero, and a stream's work is put off until
// the host waits for it. Kernels are compiled by g++, and a block's threads take turns as fibres.
#include <cuda.h>
#include <dlfcn.h>
#include <nvrtc.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

struct CUctx_st { std::map<CUdeviceptr, size_t> buffers; size_t used; };
struct CUstream_st { CUcontext context; std::vector<std::function<void()>> work; };
struct CUfunc_st { void (*run)(void **, int, int, void (*)()); const int *sizes; };
struct CUgraphNode_st { std::function<void()> work; std::vector<CUgraphNode> parents; };
struct CUgraph_st { std::vector<CUgraphNode> nodes; };
struct CUgraphExec_st { std::vector<std::function<void()>> work; };
struct _nvrtcProgram { std::string source, library; };

static const size_t MEMORY = 1 << 30;
static CUctx_st contexts[2];
static thread_local CUcontext current;
static bool started;

#define NEED(condition, status) if (!(condition)) return CUDA_ERROR_##status
#define DONE return CUDA_SUCCESS

static const char *BEFORE = R"(
  #include <utility>
  #define __global__
  #define __launch_bounds__(...)
  #define __shared__ static
  struct float2 { float x, y; };
  static float2 make_float2(float x, float y) { return {x, y}; }
  struct float4 { float x, y, z, w; };
  #define __fmaf_rn __builtin_fmaf
  static struct { int x; } blockIdx, threadIdx;
  static void (*yield)();
  static void __syncthreads() { int me = threadIdx.x; yield(); threadIdx.x = me; }
  static int min(int a, int b) { return a < b ? a : b; }
  static int max(int a, int b) { return a > b ? a : b; }
  static int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
)";
static const char *AFTER = R"(
  template <class... P, std::size_t... I>
  static void apply(void (*kernel)(P...), void **values, std::index_sequence<I...>) { kernel(*(P *) values[I]...); }
  template <class... P> static void apply(void (*kernel)(P...), void **values) { apply(kernel, values, std::index_sequence_for<P...>()); }
  template <class... P> static const int *sizesOf(void (*)(P...)) { static int all[] = {sizeof(P)..., 0}; return all; }
  extern "C" const int *sizes() { return sizesOf(stoneley); }
  extern "C" void run(void **values, int block, int thread, void (*pause)()) {
    blockIdx.x = block, threadIdx.x = thread, yield = pause;
    apply(stoneley, values);
  }
)";

static struct { CUfunction function; void **values; int block, thread, running; ucontext_t host, fibres[256]; } grid;

static void yield() { swapcontext(&grid.fibres[grid.thread], &grid.host); }
static void fibre() { grid.function->run(grid.values, grid.block, grid.thread, yield), grid.running--; }

static void runGrid(CUfunction function, void **values, int blocks, int threads) {
  static char stacks[256][1 << 15];
  grid.function = function, grid.values = values;
  for (grid.block = 0; grid.block < blocks; grid.block++) {
    for (int i = 0; i < threads; i++) {
      getcontext(&grid.fibres[i]);
      grid.fibres[i].uc_stack = {stacks[i], 0, sizeof stacks[i]};
      grid.fibres[i].uc_link = &grid.host;
      makecontext(&grid.fibres[i], fibre, 0);
    }
    for (grid.running = threads; grid.running > 0;) {
      for (grid.thread = 0; grid.thread < threads; grid.thread++) swapcontext(&grid.host, &grid.fibres[grid.thread]);
    }
  }
}

static bool holds(CUdeviceptr buffer, size_t bytes) { return current && current->buffers.count(buffer) && current->buffers[buffer] >= bytes; }

static CUresult enqueue(CUstream stream, std::function<void()> work) {
  NEED(stream->context == current, INVALID_CONTEXT);
  stream->work.push_back(work);
  DONE;
}

CUresult cuInit(unsigned flags) { started = flags == 0; DONE; }
CUresult cuDriverGetVersion(int *version) { *version = 13000; DONE; }
CUresult cuGetErrorName(CUresult status, const char **name) { *name = status == CUDA_ERROR_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY" : 0; DONE; }
CUresult cuDeviceGetCount(int *count) { NEED(started, NOT_INITIALIZED); *count = 2; DONE; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { *device = 10 + ordinal; DONE; }
CUresult cuDeviceGetName(char *name, int size, CUdevice device) { snprintf(name, size, "Stand-in %d", device - 10); DONE; }
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice) { *bytes = MEMORY; DONE; }
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute name, CUdevice) {
  *value = name == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : name == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR ? 0 : 1024;
  DONE;
}
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) { *context = &contexts[device - 10]; DONE; }
CUresult cuCtxSetCurrent(CUcontext context) { current = context; DONE; }
CUresult cuMemGetInfo(size_t *free, size_t *total) { NEED(current, INVALID_CONTEXT); *free = MEMORY - current->used, *total = MEMORY; DONE; }
CUresult cuMemAlloc(CUdeviceptr *buffer, size_t bytes) {
  NEED(current, INVALID_CONTEXT);
  NEED(bytes > 0, INVALID_VALUE);
  NEED(bytes <= MEMORY - current->used, OUT_OF_MEMORY);
  *buffer = (CUdeviceptr) memset(malloc(bytes), 0xff, bytes);
  current->used += current->buffers[*buffer] = bytes;
  DONE;
}
CUresult cuMemFree(CUdeviceptr buffer) {
  NEED(holds(buffer, 0), INVALID_VALUE);
  current->used -= current->buffers.extract(buffer).mapped();
  free((void *) buffer);
  DONE;
}
CUresult cuMemHostAlloc(void **memory, size_t bytes, unsigned) { NEED(current, INVALID_CONTEXT); *memory = malloc(bytes); DONE; }
CUresult cuMemFreeHost(void *memory) { free(memory); DONE; }
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t bytes, CUstream stream) {
  NEED(holds(to, bytes), INVALID_VALUE);
  return enqueue(stream, [=] { memset((void *) to, value, bytes); });
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
  NEED(holds(to, bytes), INVALID_VALUE);
  return enqueue(stream, [=] { memcpy((void *) to, from, bytes); });
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
  NEED(holds(from, bytes), INVALID_VALUE);
  return enqueue(stream, [=] { memcpy(to, (void *) from, bytes); });
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  NEED(holds(to, bytes) && holds(from, bytes), INVALID_VALUE);
  return enqueue(stream, [=] { memcpy((void *) to, (void *) from, bytes); });
}
CUresult cuStreamCreate(CUstream *stream, unsigned) { NEED(current, INVALID_CONTEXT); *stream = new CUstream_st{current}; DONE; }
CUresult cuStreamDestroy(CUstream stream) { delete stream; DONE; }
CUresult cuStreamSynchronize(CUstream stream) {
  for (auto &work : stream->work) work();
  stream->work.clear();
  DONE;
}
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  NEED(current, INVALID_CONTEXT);
  NEED(*module = (CUmodule) dlopen((const char *) image, RTLD_NOW), INVALID_IMAGE);
  DONE;
}
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  NEED(dlsym(module, name), NOT_FOUND);
  *function = new CUfunc_st{(decltype(CUfunc_st::run)) dlsym(module, "run"), ((const int *(*) ()) dlsym(module, "sizes"))()};
  DONE;
}
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute, CUfunction) { *value = 0; DONE; }
static std::function<void()> launch(CUfunction function, unsigned blocks, unsigned threads, void **parameters) {
  std::vector<long> copies;
  for (int i = 0; function->sizes[i]; i++) memcpy(&copies.emplace_back(), parameters[i], function->sizes[i]);
  return [=]() mutable {
    std::vector<void *> values;
    for (long &copy : copies) values.push_back(&copy);
    runGrid(function, values.data(), blocks, threads);
  };
}
CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned by, unsigned bz, unsigned threads, unsigned ty,
                        unsigned tz, unsigned shared, CUstream stream, void **parameters, void **extra) {
  NEED(blocks > 0 && by == 1 && bz == 1 && threads <= 256 && ty == 1 && tz == 1 && !shared && !extra, INVALID_VALUE);
  return enqueue(stream, launch(function, blocks, threads, parameters));
}

CUresult cuGraphCreate(CUgraph *graph, unsigned) { *graph = new CUgraph_st; DONE; }
// The header gives this name to a later version. Drivers export both.
#undef cuGraphAddKernelNode
extern "C" CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *parents, size_t count,
                                         const CUDA_KERNEL_NODE_PARAMS_v1 *p) {
  NEED(p->gridDimY * p->gridDimZ * p->blockDimY * p->blockDimZ == 1 && !p->sharedMemBytes && !p->extra, INVALID_VALUE);
  *node = new CUgraphNode_st{launch(p->func, p->gridDimX, p->blockDimX, p->kernelParams), {parents, parents + count}};
  graph->nodes.push_back(*node);
  DONE;
}
// Of the nodes that may run, the last one added runs first, so that a missing edge shows.
CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long) {
  *executable = new CUgraphExec_st;
  std::set<CUgraphNode> done;
  auto ready = [&](CUgraphNode node) {
    return !done.count(node) && std::all_of(node->parents.begin(), node->parents.end(), [&](auto parent) { return done.count(parent); });
  };
  while (done.size() < graph->nodes.size()) {
    CUgraphNode next = *std::find_if(graph->nodes.rbegin(), graph->nodes.rend(), ready);
    done.insert(next);
    (*executable)->work.push_back(next->work);
  }
  DONE;
}
CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  return enqueue(stream, [all = executable->work] { for (auto &work : all) work(); });
}
CUresult cuGraphExecDestroy(CUgraphExec executable) { delete executable; DONE; }
CUresult cuGraphDestroy(CUgraph graph) { for (auto node : graph->nodes) delete node; delete graph; DONE; }

#undef DONE
#define DONE return NVRTC_SUCCESS

const char *nvrtcGetErrorString(nvrtcResult) { return "NVRTC_ERROR_COMPILATION"; }
nvrtcResult nvrtcVersion(int *major, int *minor) { *major = 13, *minor = 99; DONE; }
nvrtcResult nvrtcGetNumSupportedArchs(int *count) { *count = 1; DONE; }
nvrtcResult nvrtcGetSupportedArchs(int *architectures) { *architectures = 90; DONE; }
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *, int, const char *const *, const char *const *) {
  *program = new _nvrtcProgram{source};
  DONE;
}
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int, const char *const *) {
  // As the real one does, with no search of its own folder.
  if (!dlopen("libnvrtc-builtins.so.13.99", RTLD_NOW)) return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
  std::string name = SCRATCH "/" + std::to_string(std::hash<std::string>()(program->source));
  std::ofstream(name + ".cpp") << BEFORE << program->source << AFTER;
  program->library = name + ".so";
  std::string command = "g++ -shared -fPIC -ffp-contract=off '" + name + ".cpp' -o '" + program->library + "'";
  return system(command.c_str()) ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t *size) { *size = 1; DONE; }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char *log) { *log = 0; DONE; }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) { *size = program->library.size() + 1; DONE; }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *image) { strcpy(image, program->library.c_str()); DONE; }
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) { delete *program; DONE; }
