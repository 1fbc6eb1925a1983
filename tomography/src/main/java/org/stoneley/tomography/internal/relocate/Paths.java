package org.stoneley.tomography.internal.relocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/**
 * The rays that differential times are made of: one for each event, station and phase. They are
 * numbered from 0, and held in arrays since there may be millions.
 */
public final class Paths {
  /** A phase at a station. */
  public record Channel(String station, SeismicPhase phase) {}

  private final Map<Channel, Integer> numbers = new HashMap<>();
  private final List<Channel> channels = new ArrayList<>();
  private final List<Position> sites = new ArrayList<>();

  /** For each event: how many rays it has, and then the channel and the number of each. */
  private final int[][] byEvent;

  private int[] events = new int[1024];
  private int[] channelOf = new int[events.length];

  Paths(int events) {
    byEvent = new int[events][];
    Arrays.setAll(byEvent, _ -> new int[9]);
  }

  public int count() {
    return sites.size();
  }

  int events() {
    return byEvent.length;
  }

  int channels() {
    return channels.size();
  }

  int number(Channel channel) {
    int number = numbers.computeIfAbsent(channel, _ -> channels.size());
    if (number == channels.size()) {
      channels.add(channel);
    }
    return number;
  }

  /** An event's ray to a channel, or -1. */
  int find(int event, int channel) {
    int[] own = byEvent[event];
    for (int k = 0; k < own[0]; k++) {
      if (own[2 * k + 1] == channel) {
        return own[2 * k + 2];
      }
    }
    return -1;
  }

  /** Adds a ray that the event does not yet have, and gives its number. */
  int add(int event, int channel, Position site) {
    int ray = sites.size();
    if (ray == events.length) {
      events = Arrays.copyOf(events, 2 * ray);
      channelOf = Arrays.copyOf(channelOf, 2 * ray);
    }
    sites.add(site);
    events[ray] = event;
    channelOf[ray] = channel;
    int k = byEvent[event][0]++;
    if (2 * k + 1 == byEvent[event].length) {
      byEvent[event] = Arrays.copyOf(byEvent[event], 4 * k + 1);
    }
    byEvent[event][2 * k + 1] = channel;
    byEvent[event][2 * k + 2] = ray;
    return ray;
  }

  int[] of(int event) {
    int[] rays = new int[byEvent[event][0]];
    Arrays.setAll(rays, k -> byEvent[event][2 * k + 2]);
    return rays;
  }

  public int event(int ray) {
    return events[ray];
  }

  int channelNumber(int ray) {
    return channelOf[ray];
  }

  public Channel channel(int ray) {
    return channels.get(channelOf[ray]);
  }

  public Position site(int ray) {
    return sites.get(ray);
  }
}
