/**
 * Reads kills and faults from a live host. {@code KernelLog} follows /dev/kmsg; {@code SystemLog}
 * polls the journal or a syslog file for the OOM daemons. The parsing is in the diagnosis module.
 */
package dev.faultline.collector.watch.log;
