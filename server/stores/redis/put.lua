-- Sets a field of a hash, with HSET or HSETNX, and gives the value that then stands.
local hash = KEYS[1]
local command, field, value, life = unpack(ARGV)

redis.call(command, hash, field, value)
if life ~= '' then
  redis.call('PEXPIRE', hash, life)
end
return redis.call('HGET', hash, field)
