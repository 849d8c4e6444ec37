// tdict: tensors and tensor dictionaries. This header brings in all of it.
#pragma once

#include "tdict/creation.hpp"
#include "tdict/dict_ops.hpp"
#include "tdict/dlpack.hpp"
#include "tdict/elementwise.hpp"
#include "tdict/error.hpp"
#include "tdict/index.hpp"
#include "tdict/join.hpp"
#include "tdict/linalg.hpp"
#include "tdict/mapped.hpp"
#include "tdict/random.hpp"
#include "tdict/reduce.hpp"
#include "tdict/resources.hpp"
#include "tdict/value.hpp"
