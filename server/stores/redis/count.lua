-- Adds to a count that expires, and gives it with the milliseconds left.
local window, amount = unpack(ARGV)

redis.call('SET', KEYS[1], 0, 'PX', window, 'NX')
return {redis.call('INCRBY', KEYS[1], amount), redis.call('PTTL', KEYS[1])}
