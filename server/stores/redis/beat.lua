-- Keeps a worker on the roster, and drops those that have stopped beating.
-- Gives 1 if this one was missing from it, and the roster.
local roster = KEYS[1]
local worker, life = unpack(ARGV)

local now = tonumber(redis.call('TIME')[1])
-- Removing comes first: a full Redis lets a script that has begun to write carry on.
redis.call('ZREMRANGEBYSCORE', roster, '-inf', now - life)
local missing = redis.call('ZADD', roster, now, worker)
redis.call('EXPIRE', roster, life)
return {missing, redis.call('ZRANGE', roster, 0, -1)}
