import{a,b,c,d,e}from"./chunk-B5BHQDPX.js";import"./chunk-CGMLXE32.js";import"./chunk-THMED3FX.js";import"./chunk-E2ZZTOYQ.js";export{d as lost,c as move,e as offer,a as share,b as takeBack};
