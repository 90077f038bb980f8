/**
 * A board's LEDs, buttons, pins and UART, and the cycle counter. A thread that waits here takes no cycles: an
 * interrupt wakes it, ahead of the threads that are running. All of it may be used from any thread.
 */
package cezve.io;
