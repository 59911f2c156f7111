-- Put a room in the lobby, above all the others, unless it is there. No two rooms get the same place.
local lobby, code = KEYS[1], ARGV[1]
local top = redis.call("ZRANGE", lobby, -1, -1, "WITHSCORES")[2] or 0
return redis.call("ZADD", lobby, "NX", top + 1, code)
