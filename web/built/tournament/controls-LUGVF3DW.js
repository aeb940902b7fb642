import{a,b,c,d,e}from"./chunk-CLNDLOCP.js";import"./chunk-E72XIYLM.js";import"./chunk-PTTTBFRT.js";import"./chunk-6JEJDJT3.js";export{d as lost,c as move,e as offer,a as share,b as takeBack};
