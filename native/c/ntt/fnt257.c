// The Fermat number transform modulo 257.

#define NTT fnt257_ntt
#define BASEMUL fnt257_basemul
#define INTT fnt257_intt
#define TABLES "tables/fnt257_barrett.h"

#include "small_prime.h"
