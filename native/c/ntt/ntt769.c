// The NTT modulo 769.

#define NTT ntt769_ntt
#define BASEMUL ntt769_basemul
#define INTT ntt769_intt
#define TABLES "tables/ntt769_barrett.h"

#include "small_prime.h"
