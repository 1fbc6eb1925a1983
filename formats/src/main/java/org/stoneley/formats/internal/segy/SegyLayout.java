package org.stoneley.formats.internal.segy;

import static org.stoneley.formats.internal.segy.SegyHeader.SAMPLES;
import static org.stoneley.formats.internal.segy.SegyHeader.TRACE_BYTES;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where each trace lies in a file. A layout is accepted only if it ends where the traces end. */
sealed interface SegyLayout {
  /** The most bytes of samples in one trace. */
  int LONGEST = 1 << 30;

  /** One trace: the offsets of its header and of its samples, and their number. */
  record Place(long header, long data, int samples) {}

  int traces();

  Place place(int trace);

  /** Traces of one length. */
  record Fixed(long first, int headerBytes, int samples, long stride, int traces)
      implements SegyLayout {
    @Override
    public Place place(int trace) {
      long header = first + trace * stride;
      return new Place(header, header + headerBytes, samples);
    }
  }

  /** Traces that each say how long they are. */
  record Listed(List<Place> places) implements SegyLayout {
    @Override
    public int traces() {
      return places.size();
    }

    @Override
    public Place place(int trace) {
      return places.get(trace);
    }
  }

  /** The bytes that hold traces, and how many 240-byte headers at most follow the standard one. */
  record Region(SegyBytes bytes, long first, long end, int extraHeaders, SampleFormat format) {
    /**
     * Cuts the region into traces. Cropping tools leave stale lengths in trace headers, and some
     * writers leave the file's length wrong, so neither is trusted alone.
     */
    Optional<SegyLayout> cut(int samples, boolean declaredFixed) {
      Optional<SegyLayout> fixed = fixed(samples);
      if (fixed.isPresent() && (declaredFixed || looksEven(fixed.get()))) {
        return fixed;
      }
      return walk().or(() -> fixed);
    }

    long stride(int samples) {
      return TRACE_BYTES * (1L + extraHeaders) + (long) samples * format.bytes;
    }

    private Optional<SegyLayout> fixed(int samples) {
      long stride = stride(samples);
      long length = end - first;
      if (samples <= 0
          || stride > LONGEST
          || length <= 0
          || length % stride != 0
          || length / stride > Integer.MAX_VALUE) {
        return Optional.empty();
      }
      int headerBytes = TRACE_BYTES * (1 + extraHeaders);
      return Optional.of(new Fixed(first, headerBytes, samples, stride, (int) (length / stride)));
    }

    private boolean looksEven(SegyLayout layout) {
      int last = layout.traces() - 1;
      int stated = stated(layout, 0);
      return (stated == 0 || stated == layout.place(0).samples())
          && stated == stated(layout, last / 2)
          && stated == stated(layout, last);
    }

    private int stated(SegyLayout layout, int trace) {
      return bytes.traceHeader(layout.place(trace).header()).uint16(SAMPLES);
    }

    private Optional<SegyLayout> walk() {
      List<Place> places = new ArrayList<>();
      long at = first;
      while (at + TRACE_BYTES * (extraHeaders > 0 ? 2L : 1L) <= end) {
        int samples = bytes.traceHeader(at).uint16(SAMPLES);
        int extra = extraHeaders;
        if (extra > 0) {
          SegyHeader extension = bytes.traceHeader(at + TRACE_BYTES);
          samples = extension.int32(137) != 0 ? extension.int32(137) : samples;
          extra = extension.uint16(157) != 0 ? extension.uint16(157) : extra;
        }
        long length = (long) samples * format.bytes;
        if (length <= 0 || length > LONGEST) {
          return Optional.empty();
        }
        long data = at + TRACE_BYTES * (1L + extra);
        places.add(new Place(at, data, samples));
        at = data + length;
      }
      return at == end && !places.isEmpty() ? Optional.of(new Listed(places)) : Optional.empty();
    }
  }
}
