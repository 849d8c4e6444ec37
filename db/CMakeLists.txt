find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)

benchline_layer(db)
target_link_libraries(benchline_db PUBLIC benchline_analysis PRIVATE OpenSSL::Crypto SQLite::SQLite3)
