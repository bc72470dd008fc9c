/* Falcon's ring: polynomials modulo x^N + 1 and Q. Define LOG_N, from 1 to 10, for another size. */
#ifndef LOG_N
#define LOG_N 9
#endif

#define N (1 << LOG_N)
#define Q 12289
#define Q_INVERSE (-12287) /* 1/Q modulo 2^16 */
#define ROOT 7             /* of order 2048 modulo Q */
